import * as v from "valibot";
import { fullContext } from "../workflows/briefing/briefing.ts";
import { amount, defineOperation } from "./operation.ts";

export default defineOperation({
  command: "context",
  summary: "Print the working context: handover, questions, offers, checkpoint, task and decisions",
  details: "It is the briefing in full. What does not fit the budget goes from the bottom, and is named.",
  example: "majordomus context --budget-lines 120",
  kind: "query",
  input: v.strictObject({ budget_lines: amount("Print at most this many lines (300 by default)") }),
  output: v.object({ text: v.string(), omitted: v.array(v.string()) }),
  run: (input, env) => fullContext(env, input),
  text: ({ text }) => text,
});
