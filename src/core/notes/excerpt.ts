// Earlier words inside a new handover, cut to the room that there is.
import { BOUNDS } from "../record/format.ts";
import { byteLength, clipBytes, firstOf, plainLines } from "../text.ts";
import { scanBody } from "./sections.ts";

/** Indented, a text opens no section and no fence. It is not quoted, since whoever shows it will quote it. */
export function excerpt(text: string, mostLines: number, mostBytes: number): string[] {
  const cut = byteLength(text) > mostBytes ? `${clipBytes(text, mostBytes)}…` : text;
  return firstOf(plainLines(cut).trim().split("\n").map((line) => `    ${line}`.trimEnd()), mostLines);
}

const MOST_LINES = 200;

/** What the indents and the mark of a cut add to the text that `repeated` keeps. */
export const EXCERPT_BYTES = 4 * MOST_LINES + 40;

/** Word for word, unless it is too long or would leave a code fence open. */
export function repeated(text: string, mostBytes: number): string {
  const isWhole = byteLength(text) <= mostBytes && !scanBody(`${text}\n`).at(-1)!.fenced;
  return isWhole ? text : excerpt(text, MOST_LINES, Math.min(mostBytes, BOUNDS.body)).join("\n");
}
