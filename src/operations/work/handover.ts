import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { startAutoSync } from "../autosync/trigger.ts";
import { defineOperation } from "../operation.ts";
import { authorHandover, HANDOVER_INPUT, handoverText } from "./author.ts";

export default defineOperation({
  command: "handover",
  summary: "Write a handover for the next worker: Objective, Current State, Next Action",
  details: "The text comes from the flags, a file or standard input; on a terminal, from your editor. "
    + "It needs no task. The branch, commit and changed files are read from git, so leave them out.",
  example: `majordomus handover --objective "Round VAT" --state "Credit notes remain" --next "Cover credit notes"`,
  kind: "command",
  commandLineOnly: ["file"],
  input: v.strictObject(HANDOVER_INPUT),
  output: v.object({ path: v.string(), name: v.string(), warnings: v.array(v.string()) }),
  async run(input, env) {
    await env.checkout();
    const text = await handoverText(input, env);
    if (text === undefined) {
      const remedy =
        "Send Objective, Current State and Next Action on standard input, or use --objective, --state and --next.";
      throw new Failure("declined", "handover_empty", `The handover is empty, so nothing was written. ${remedy}`);
    }
    const written = await authorHandover(text, input, env);
    await startAutoSync(env, "handover");
    return written;
  },
  text: ({ path }) => path,
});
