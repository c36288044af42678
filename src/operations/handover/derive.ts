import * as v from "valibot";
import { deriveHandoverNow } from "../../workflows/episode/by-hand.ts";
import { TASK_INPUT } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "handover --derive",
  summary: "Write a handover from git and the ledger, with no words of your own",
  details: "It repeats the last written Next Action while that is not stale, and never makes it look newer.",
  example: "majordomus handover --derive",
  kind: "command",
  input: v.strictObject(TASK_INPUT),
  output: v.object({ path: v.string(), name: v.string() }),
  run: (input, env) => deriveHandoverNow(env, input),
  text: ({ path }) => path,
});
