// What the decision log and the list of questions share: hiding HTML comments, and finding the entry that a person
// means by its number or by some of its words.
import { Failure } from "../failure.ts";
import { clip, oneLine, plainLines } from "../text.ts";

/** Blanks HTML comments and keeps their line feeds. A comment that is never closed hides nothing. */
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

type Noun = "decision" | "question";

/**
 * Digits match an entry's number, never its text. An exact match of the text wins over entries that only contain it.
 */
export function matching<T extends { number: number }>(entries: T[], typed: string, textOf: (entry: T) => string): T[] {
  const wanted = oneLine(typed).toLowerCase();
  if (/^\d+$/.test(wanted)) return entries.filter((entry) => entry.number === Number(wanted));
  const holding = entries.filter((entry) => textOf(entry).toLowerCase().includes(wanted));
  const whole = holding.filter((entry) => textOf(entry).toLowerCase() === wanted);
  return whole.length > 0 ? whole : holding;
}

export function theOne<T extends { number: number }>(found: T[], noun: Noun): T {
  if (found.length === 1) return found[0];
  if (found.length === 0) {
    throw new Failure("missing", `${noun}_not_found`, `No ${noun} matches. Run majordomus ${noun} list to see them.`);
  }
  const numbers = clip(found.map((entry) => entry.number).join(", "), 80);
  throw new Failure("usage", `${noun}_ambiguous`, `That matches ${noun}s ${numbers}. Name one by its number.`);
}
