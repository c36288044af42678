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

/** The lines that the tool adds to a decision, and those that its author left empty. */
const BOOKKEEPING = /^(?:(?:Task|Head|Carried|Private): .*|\w+: -)$\n?/gm;

export const withoutBookkeeping = ({ text }: Decision): string => text.replace(BOOKKEEPING, "");

/** The first 16 digits of the record with which a decision arrived. Undefined for one that was made in this clone. */
export function resumedWith(decision: Decision): string | undefined {
  const origin = decisionLine(decision, "Carried");
  return origin ? /^continuity (\w{16})/.exec(origin)?.[1] ?? "unknown" : undefined;
}

/** Whether it belongs to someone else's private work. No other line of work may quote it. */
export const isPrivateDecision = (decision: Decision): boolean => decisionLine(decision, "Private") === "true";

export const markedPrivate = ({ title, text }: Decision): Decision => ({ title, text: `${text}Private: true\n` });

/** A record's decision as the log keeps it, with a last line that says where it came from. */
export function asResumed({ title, text }: Decision, record: string, device: string): Decision {
  return { title, text: `${text.trimEnd()}\nCarried: continuity ${record.slice(0, 16)} from ${oneLine(device)}\n` };
}
