import * as v from "valibot";
import { lines } from "../../core/text.ts";
import { readDecisions } from "../../host/state/decisions.ts";
import { defineOperation, option } from "../operation.ts";
import { DecisionView, decisionViews, headingText } from "./decisions.ts";

export default defineOperation({
  command: "decision list",
  summary: "List the recorded decisions, oldest first",
  example: "majordomus decision list",
  kind: "query",
  input: v.strictObject({ task: option("ID", "Only this task's decisions") }),
  output: v.object({ decisions: v.array(DecisionView) }),
  async run({ task }, env) {
    const all = decisionViews(readDecisions((await env.checkout()).state));
    return { decisions: all.filter((decision) => task === undefined || (decision.task ?? "none") === task) };
  },
  text: ({ decisions }, paint) =>
    lines(decisions.map((decision) => {
      const row = `${decision.number}. ${headingText(decision)}`;
      return decision.superseded_by ? paint("dim", `${row} (superseded by ${decision.superseded_by})`) : row;
    })) || "No decision is recorded. Add one with majordomus decision add TITLE --why TEXT.",
});
