// decisions.md: an append-only log of `## <date> — <title>` entries.
import type { Decision } from "../record/format.ts";
import { oneLine, plainLines, printable } from "../text.ts";

/** Blanks HTML comments and keeps their line feeds. One left open hides nothing. */
export function withoutComments(saved: string): string {
  const text = plainLines(saved);
  let shown = "";
  let at = 0;
  for (;;) {
    const open = text.indexOf("<!--", at);
    const close = open < 0 ? -1 : text.indexOf("-->", open + 4);
    if (close < 0) return shown + text.slice(at);
    shown += text.slice(at, open) + text.slice(open, close).replace(/[^\n]/g, "");
    at = close + 3;
  }
}

/** Keeps text from opening or closing a comment, which would hide the entries around it. */
export const inert = (text: string): string => text.replaceAll("<!--", "<\\!--").replaceAll("-->", "--\\>");

export function parseDecisions(log: string): Decision[] {
  return `\n${withoutComments(log)}`.split("\n## ").slice(1).map((entry) => {
    const [title, ...rest] = entry.split("\n");
    return { title: title.trim(), text: `${rest.join("\n").trimEnd()}\n` };
  });
}

/** The heading that a title gets in the log. Entries with the same heading are the same decision. */
export const headingOf = (title: string): string => inert(oneLine(title));

/** An entry whose text cannot open a heading of its own. */
export function formatDecision({ title, text }: Decision): string {
  const safe = inert(printable(plainLines(text))).trimEnd().replace(/^( {0,3})(#|[=-]+[ \t]*$)/gm, "$1\\$2");
  return `\n## ${headingOf(title)}\n${safe}\n`;
}

/** The value of a line such as `Task: t-1`. */
export function decisionLine({ text }: Decision, name: string): string | undefined {
  return text.split("\n").find((line) => line.startsWith(`${name}:`))?.slice(name.length + 1).trim();
}
