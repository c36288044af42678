import * as v from "valibot";
import { writeCheckpoint } from "../workflows/notes/checkpoints.ts";
import { defineOperation, option } from "./operation.ts";

export default defineOperation({
  command: "checkpoint",
  summary: "Note in a few lines where the work stands",
  details: "The text comes from a flag or standard input. It needs no task. It stays on this machine unless a "
    + "derived handover quotes it. "
    + "Over checkpoint.max_body_lines (40) it is refused, never cut.",
  example: `majordomus checkpoint --body "Rounding works for invoices. Credit notes are next."`,
  kind: "command",
  commandLineOnly: ["file"],
  input: v.strictObject({
    body: option("TEXT", "The checkpoint's text"),
    file: option("FILE", "Instead, read it from this file"),
  }),
  output: v.object({ path: v.string(), name: v.string() }),
  run: (input, env) => writeCheckpoint(env, input),
  text: ({ path }) => path,
});
