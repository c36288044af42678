// The commands of the decision log.
import * as v from "valibot";
import { brief } from "../../core/briefing/phrases.ts";
import { deviceName } from "../../core/device-name.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { DecisionView, headingText } from "../../core/state/decision-views.ts";
import { lines, type Paint } from "../../core/text.ts";
import { inCheckout, inRepository } from "../../workspace/open.ts";
import { phrase } from "../inputs.ts";
import { defineOperation, flag, option } from "../operation.ts";
import { addDecision, listDecisions, showDecision } from "./decisions.ts";

export const decisionAddCommand = defineOperation({
  command: "decision add",
  summary: "Record a decision and its reason",
  details: "Decisions travel with the next handover of their branch, or of their task. "
    + "The log is append-only: supersede one to change it.",
  example: `majordomus decision add "Round per invoice" --why "The tax office does" --rejected "Per line"`,
  kind: "command",
  input: v.strictObject({
    title: phrase("TITLE", "What was decided", BOUNDS.name),
    why: phrase("TEXT", "The reason"),
    rejected: v.optional(phrase("TEXT", "What was considered and not chosen")),
    evidence: v.optional(phrase("TEXT", "A test, file or measurement that supports it")),
    supersedes: v.optional(phrase("DECISION", "The decision that it replaces, by number or title")),
  }),
  positional: ["title"],
  output: v.object({ path: v.string(), decision: DecisionView }),
  run: inCheckout(addDecision),
  text: ({ path }) => path,
});

function projectRow(decision: DecisionView, paint: Paint): string {
  const { why, branch, device, superseded_by } = decision;
  const place = [branch, device && deviceName(device), superseded_by && "superseded"].filter(Boolean).join(", ");
  return lines(
    `${paint("bold", brief(headingText(decision), 300))}${place && paint("dim", ` (${brief(place)})`)}`,
    why && `  > ${brief(why, 400)}`,
  );
}

export const decisionListCommand = defineOperation({
  command: "decision list",
  summary: "List the recorded decisions, oldest first",
  example: "majordomus decision list --all",
  kind: "query",
  input: v.strictObject({
    task: option("ID", "Only this task's decisions"),
    all: flag("Those of every branch and machine, once each, with their reasons"),
  }),
  output: v.object({ decisions: v.array(DecisionView), caution: v.optional(v.string()) }),
  run: inRepository(listDecisions),
  text: ({ decisions }, paint, { all }) =>
    lines(decisions.map((decision) => {
      if (all) return projectRow(decision, paint);
      const row = `${decision.number}. ${headingText(decision)}`;
      return decision.superseded_by ? paint("dim", `${row} (superseded by ${decision.superseded_by})`) : row;
    }))
    || "No decision is recorded. Add one with majordomus decision add TITLE --why TEXT.",
});

export const decisionShowCommand = defineOperation({
  command: "decision show",
  summary: "Print one decision whole",
  example: "majordomus decision show rounding",
  kind: "query",
  input: v.strictObject({
    decision: v.optional(phrase("DECISION", "Its number, or words of its title (the latest by default)")),
  }),
  positional: ["decision"],
  output: v.object({ decision: DecisionView }),
  run: inCheckout(showDecision),
  text: ({ decision }, paint) =>
    lines(
      paint("bold", `${decision.number}. ${headingText(decision)}`),
      decision.text.trimEnd(),
      decision.superseded_by !== undefined && paint("yellow", `Superseded by decision ${decision.superseded_by}.`),
    ),
});
