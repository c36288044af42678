// The lines of work, a card for each.
import { oneLine, short } from "../../core/text.ts";
import type { LogEntry, LogLine } from "../../operations/views/selection.ts";
import { badge, button, counted, element } from "./dom.ts";
import { drawGraph } from "./graph.ts";
import { age, badgesOf, deviceName } from "./marks.ts";

/** Past this a list is for searching, not for scrolling. */
export const MOST_ROWS = 2000;

function row(record: LogEntry, slice: SVGElement, isFirst: boolean): HTMLElement {
  const { id, excerpt, branch, trust, end } = record;
  const absent = trust === "untrusted" ? "Its words are not listed" : "No next action";
  const made = element(
    "button",
    `record ${end ?? ""}`,
    slice,
    element("span", excerpt ? "excerpt" : "excerpt absent", oneLine(excerpt ?? absent)),
    element("span", "badges", badgesOf(record)),
    element(
      "span",
      "facts",
      deviceName(record),
      element("bdi", "branch", oneLine(branch ?? "detached")),
      element("code", "", id.slice(0, 7)),
    ),
    age(record),
  );
  made.dataset.record = id;
  // Tab goes from line to line, and the arrow keys from record to record.
  made.tabIndex = isFirst ? 0 : -1;
  return element("li", "", made);
}

export function lineCard(line: LogLine, extend: (line: LogLine, card: HTMLElement) => void): HTMLElement {
  const { records, matched, state } = line;
  const slices = drawGraph(records);
  const hidden = counted(matched - records.length, "more record");
  const card: HTMLElement = element(
    "article",
    `line ${state}`,
    element(
      "div",
      "title",
      element("h2", "", oneLine(line.title ?? `Line ${short(line.id)}`)),
      state === "diverged" && badge("warn", `diverged into ${line.heads} heads`),
      element("span", "size", counted(matched, "record")),
    ),
    element("ol", "", records.map((record, at) => row(record, slices[at], at === 0))),
    matched > records.length && (records.length < MOST_ROWS
      ? button("more", () => extend(line, card), hidden)
      : element("p", "more", `${hidden}. Search to reach them.`)),
  );
  return card;
}
