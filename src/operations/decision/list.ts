import * as v from "valibot";
import { brief } from "../../core/briefing/phrases.ts";
import { DecisionView, headingText } from "../../core/results/notes.ts";
import { lines } from "../../core/text.ts";
import { deviceName } from "../../core/wording/device-name.ts";
import type { Paint } from "../../core/wording/paint.ts";
import { listDecisions } from "../../workflows/browse/search.ts";
import { defineOperation, flag, option } from "../operation.ts";

function projectRow(decision: DecisionView, paint: Paint): string {
  const { why, branch, device, superseded_by } = decision;
  const place = [branch, device && deviceName(device), superseded_by && "superseded"].filter(Boolean).join(", ");
  return lines(
    `${paint("bold", brief(headingText(decision), 300))}${place && paint("dim", ` (${brief(place)})`)}`,
    why && `  > ${brief(why, 400)}`,
  );
}

export default defineOperation({
  command: "decision list",
  summary: "List the recorded decisions, oldest first",
  example: "majordomus decision list --all",
  kind: "query",
  input: v.strictObject({
    task: option("ID", "Only this task's decisions"),
    all: flag("Those of every branch and machine, once each, with their reasons"),
  }),
  output: v.object({ decisions: v.array(DecisionView), caution: v.optional(v.string()) }),
  run: (input, env) => listDecisions(env, input),
  text: ({ decisions }, paint, { all }) =>
    lines(decisions.map((decision) => {
      if (all) return projectRow(decision, paint);
      const row = `${decision.number}. ${headingText(decision)}`;
      return decision.superseded_by ? paint("dim", `${row} (superseded by ${decision.superseded_by})`) : row;
    })) || "No decision is recorded. Add one with majordomus decision add TITLE --why TEXT.",
});
