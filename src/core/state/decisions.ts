// decisions.md: an append-only log of `## <date> — <title>` entries.
import type { Decision } from "../record/format.ts";
import { DecisionView, headingText } from "../results/notes.ts";
import { oneLine, plainLines, printable } from "../text.ts";
import { inert, withoutComments } from "./entries.ts";

export function parseDecisions(log: string): Decision[] {
  return `\n${withoutComments(log)}`.split("\n## ").slice(1).map((entry) => {
    const [title, ...rest] = entry.split("\n");
    return { title: title.trim(), text: `${rest.join("\n").trimEnd()}\n` };
  });
}

/** The heading that a title gets in the log. Entries with the same heading are the same decision. */
export const headingOf = (title: string): string => inert(oneLine(title));

/** Writes an entry. Headings in its text are escaped, so that they cannot start another entry. */
export function formatDecision({ title, text }: Decision): string {
  const safe = inert(printable(plainLines(text))).trimEnd().replace(/^( {0,3})(#|[=-]+[ \t]*$)/gm, "$1\\$2");
  return `\n## ${headingOf(title)}\n${safe}\n`;
}

/** The value of a line such as `Task: t-1`. */
export function decisionLine({ text }: Decision, name: string): string | undefined {
  return text.split("\n").find((line) => line.startsWith(`${name}:`))?.slice(name.length + 1).trim();
}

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
