import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { checkpointBody } from "../../core/local/body.ts";
import type { Environment } from "../../host/environment.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { defineOperation, option } from "../operation.ts";
import { bounded, readGiven } from "./input.ts";
import { saveCheckpoint } from "./save.ts";

function given({ body, file }: { body?: string; file?: string }, env: Environment): string | Promise<string> {
  if (body !== undefined && file !== undefined) throw new Failure("usage", "usage", "Give --body or --file, not both.");
  if (body !== undefined) return bounded(body);
  if (file === undefined && env.terminal.interactive) env.terminal.notice("Type the checkpoint, then Ctrl-D.");
  return readGiven(file ?? "-", env);
}

export default defineOperation({
  command: "checkpoint",
  summary: "Note in a few lines where the work stands",
  details: "The text comes from a flag or standard input. It needs no task, and it stays on this machine. "
    + "Over checkpoint.max_body_lines (40) it is refused, never cut.",
  example: `majordomus checkpoint --body "Rounding works for invoices. Credit notes are next."`,
  kind: "command",
  commandLineOnly: ["file"],
  input: v.strictObject({
    body: option("TEXT", "The checkpoint's text"),
    file: option("FILE", "Instead, read it from this file"),
  }),
  output: v.object({ path: v.string(), name: v.string() }),
  async run(input, env) {
    const { checkpointMaxLines } = await readPolicy(await env.checkout());
    const { text } = checkpointBody(await given(input, env), checkpointMaxLines);
    const { path, name } = await saveCheckpoint(env, { body: text });
    return { path, name };
  },
  text: ({ path }) => path,
});
