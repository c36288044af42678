import * as v from "valibot";
import { lines } from "../../core/text.ts";
import { readDecisions } from "../../host/state/decisions.ts";
import { defineOperation } from "../operation.ts";
import { DecisionView, decisionViews, headingText } from "./decisions.ts";
import { phrase } from "./input.ts";
import { matching, theOne } from "./pick.ts";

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
  async run({ decision }, env) {
    const all = decisionViews(readDecisions((await env.checkout()).state));
    const found = decision === undefined ? all.slice(-1) : matching(all, decision, ({ title }) => title);
    return { decision: theOne(found, "decision") };
  },
  text: ({ decision }, paint) =>
    lines(
      paint("bold", `${decision.number}. ${headingText(decision)}`),
      decision.text.trimEnd(),
      decision.superseded_by !== undefined && paint("yellow", `Superseded by decision ${decision.superseded_by}.`),
    ),
});
