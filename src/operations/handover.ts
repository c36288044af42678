import * as v from "valibot";
import { SavedHandover } from "../core/results/notes.ts";
import { handOver } from "../workflows/notes/handover.ts";
import { HANDOVER_INPUT } from "./inputs.ts";
import { defineOperation } from "./operation.ts";

export default defineOperation({
  command: "handover",
  summary: "Write a handover for the next worker: Objective, Current State, Next Action",
  details:
    "The text comes from the flags, a file or standard input; on a terminal, from your editor. Your own headings "
    + "will do. It needs no task. The branch, commit and changed files are read from git, so leave them out.",
  example: `majordomus handover --objective "Round VAT" --state "Credit notes remain" --next "Cover credit notes"`,
  kind: "command",
  commandLineOnly: ["file"],
  input: v.strictObject(HANDOVER_INPUT),
  output: SavedHandover,
  run: (input, env) => handOver(env, input),
  text: ({ path }) => path,
});
