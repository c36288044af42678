// decisions.md: an append-only log of `## <date> — <title>` entries.
import type { Decision } from "../record/format.ts";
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
