// The decisions of a log as commands show them, each with its number and its parts.
import * as v from "valibot";
import type { Decision } from "../record/format.ts";
import { decisionLine } from "./decisions.ts";

export const DecisionView = v.object({
  number: v.number(),
  date: v.optional(v.string()),
  title: v.string(),
  task: v.optional(v.string()),
  head: v.optional(v.string()),
  why: v.optional(v.string()),
  rejected: v.optional(v.string()),
  evidence: v.optional(v.string()),
  supersedes: v.optional(v.string()),
  superseded_by: v.optional(v.number()),
  /** With `--all`: where it was first published, or recorded. */
  branch: v.optional(v.string()),
  device: v.optional(v.string()),
  record: v.optional(v.string()),
  /** The whole entry under its heading. */
  text: v.string(),
});
export type DecisionView = v.InferOutput<typeof DecisionView>;

export const headingText = ({ date, title }: DecisionView): string => date ? `${date} — ${title}` : title;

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
