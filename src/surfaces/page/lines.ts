// The lines of work: a card for each, with its graph.
import { short } from "../../core/text.ts";
import { type HistoryStep, isFiltered, type PageAddress } from "./address.ts";
import { ask, currentStatus, type LogEntry, type LogLine, type Status } from "./api.ts";
import { deviceName } from "./devices.ts";
import { badge, command, counted, element } from "./dom.ts";
import { drawGraph } from "./graph.ts";
import { hasHeadings, headingBefore } from "./kinds.ts";
import { phrase } from "./markdown.ts";
import { age, badgesOf, branchName } from "./marks.ts";
import { type List, rowLink } from "./row.ts";

/** The page holds only what is in view or has been asked for, so its size does not follow the store's. */
const FIRST = { lines: 20, limit: 6 };
const GROWTH = 5;

/** A line never grows past this many rows. Older records are reached by searching. */
const MOST_ROWS = 2000;

function whyNoExcerpt({ trust, private_for }: LogEntry): string {
  if (trust === "untrusted") return "Open it to read what it says";
  return private_for ? "Encrypted" : "No next action";
}

function recordRow(record: LogEntry, status: Status, isFirst: boolean, slice: SVGElement): HTMLElement {
  const { id, excerpt, end, trust, branch, apart, here, handed } = record;
  // What is handed over is always private, and a row has little room.
  const badges = badgesOf({ ...record, ...handed && { private_for: undefined } }, status);
  const link = element(
    "a",
    rowLink(id, ["record", end, apart && !here && "apart", trust === "untrusted" && "untrusted"], isFirst),
    slice,
    excerpt
      ? element("span", { class: "excerpt", dir: "auto" }, phrase(excerpt))
      : element("span", "excerpt absent", whyNoExcerpt(record)),
    element("span", "badges", badges),
    element("span", "facts", deviceName(record), branchName(branch), element("code", "", short(id))),
    age(record),
  );
  return element("li", { "data-key": id }, link);
}

function moreOfLine({ id, records, matched }: LogLine): HTMLElement {
  const hidden = counted(matched - records.length, "more record");
  if (records.length >= MOST_ROWS) return element("p", "more", `${hidden}. Search to reach them.`);
  const limit = Math.min(MOST_ROWS, records.length * GROWTH);
  return element("button", { class: "more", "data-action": "longer", "data-line": id, "data-limit": limit }, hidden);
}

function lineCard(line: LogLine, status: Status, isUnderHeading: boolean): HTMLElement {
  const { id, kind, title, records, matched, state, heads } = line;
  const slices = drawGraph(records);
  return element(
    "article",
    { class: `card line ${state}`, "data-key": id, "data-kind": kind },
    element(
      "div",
      "title",
      element("h2", { dir: "auto", "aria-level": isUnderHeading && 3 }, phrase(title ?? `Line ${short(id)}`)),
      state === "diverged" && badge("warn", `continued ${heads === 2 ? "twice" : `${heads} times`}`),
      element("span", "size", counted(matched, "record")),
    ),
    element("ol", "", records.map((record, at) => recordRow(record, status, at === 0, slices[at]))),
    matched > records.length && moreOfLine(line),
  );
}

function emptyCard(view: PageAddress): HTMLElement {
  if (isFiltered(view)) return element("div", "card empty", "No record matches.");
  return element(
    "div",
    "card empty",
    element("p", "", "To hand over your work:"),
    command("majordomus leave"),
    element("p", "", "To take up what another device has left:"),
    command("majordomus arrive"),
  );
}

export async function linesList(view: PageAddress, { more = 0, longer = {} }: HistoryStep): Promise<List> {
  const filter = { branch: view.branch, device: view.device };
  const [log, status] = await Promise.all([
    ask("api/v1/continuity/log", {
      ...filter,
      limit: FIRST.limit,
      lines: FIRST.lines * (1 + 2 * more),
      open_first: true,
    }),
    currentStatus(),
  ]);
  const lines = await Promise.all(log.lines.map(async (line) => {
    if (!(line.id in longer)) return line;
    const whole = await ask("api/v1/continuity/log", { ...filter, record: line.records[0].id, limit: longer[line.id] });
    return whole.lines[0];
  }));
  const isHeaded = hasHeadings(lines);
  const cards = lines.map((line, at) => [isHeaded && headingBefore(lines, at), lineCard(line, status, isHeaded)]);
  const total = log.lines.length + log.more_lines;
  return {
    content: log.matched === 0 ? emptyCard(view) : cards,
    rest: log.more_lines > 0 && counted(log.more_lines, "more line"),
    tally: `${counted(log.matched, "record")} in ${counted(total, "line")}`,
  };
}
