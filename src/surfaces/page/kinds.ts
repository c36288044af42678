// The headings that keep the reader's own work, work that is handed over, and other people's work apart.
import type { LineKind } from "../../features/browse/results.ts";
import type { LogLine } from "./api.ts";
import { type Child, element } from "./dom.ts";

export const KIND_HEADINGS: Record<LineKind, string> = {
  mine: "Your work",
  handed_to_me: "Work that was handed to you",
  handed_over: "Work that you handed over",
  theirs: "Other people's work",
};

/** Someone who works alone sees no heading. */
export const hasHeadings = (lines: LogLine[]): boolean => lines.some(({ kind }) => kind && kind !== "mine");

/** The server gives the lines of one kind together, so a heading goes before the first of them. */
export function headingBefore(lines: LogLine[], at: number): Child {
  const { kind } = lines[at];
  if (at > 0 && lines[at - 1].kind === kind) return undefined;
  return element("h2", { class: "kind", "data-key": kind ?? "rest" }, kind ? KIND_HEADINGS[kind] : "Everything else");
}
