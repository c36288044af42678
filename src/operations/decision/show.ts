import * as v from "valibot";
import { DecisionView, headingText } from "../../core/results/notes.ts";
import { lines } from "../../core/text.ts";
import { showDecision } from "../../workflows/notes/decisions.ts";
import { phrase } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "decision show",
  summary: "Print one decision whole",
  example: "majordomus decision show rounding",
  kind: "query",
  input: v.strictObject({
    decision: v.optional(phrase("DECISION", "Its number, or words of its title (the latest by default)")),
  }),
  positional: ["decision"],
  output: v.object({ decision: DecisionView }),
  run: (input, env) => showDecision(env, input),
  text: ({ decision }, paint) =>
    lines(
      paint("bold", `${decision.number}. ${headingText(decision)}`),
      decision.text.trimEnd(),
      decision.superseded_by !== undefined && paint("yellow", `Superseded by decision ${decision.superseded_by}.`),
    ),
});
