// Decisions as results show them. This is apart from decisions.ts, which the results' schemas import by way of records.
import { type DecisionView, headingText } from "../decision-view.ts";
import type { Decision } from "../record/format.ts";
import { decisionLine } from "./decisions.ts";

function viewOf(decision: Decision, at: number): DecisionView {
  const [, date, title = decision.title] = /^(\d{4}-\d\d-\d\d) — (.*)$/s.exec(decision.title) ?? [];
  const [task, head, why, rejected, evidence, supersedes] = [
    "Task",
    "Head",
    "Why",
    "Rejected",
    "Evidence",
    "Supersedes",
  ]
    .map((name) => decisionLine(decision, name)).map((value) => value === "-" ? undefined : value);
  const lines = { task: task === "none" ? undefined : task, head, why, rejected, evidence, supersedes };
  return { number: at + 1, date, title, ...lines, text: decision.text };
}

/** Reads the named lines of each decision, and finds which decision supersedes which. */
export function decisionViews(decisions: Decision[]): DecisionView[] {
  const views = decisions.map(viewOf);
  const earlier = new Map<string, DecisionView>();
  for (const view of views) {
    const replaced = view.supersedes === undefined ? undefined : earlier.get(view.supersedes);
    if (replaced) replaced.superseded_by = view.number;
    earlier.set(view.title, view).set(headingText(view), view);
  }
  return views;
}
