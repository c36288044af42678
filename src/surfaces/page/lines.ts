// The lines of work, a card for each. Those with waiting work come first.
import { oneLine, short } from "../../core/text.ts";
import { type Address, isFiltered, type Step } from "./address.ts";
import { ask, type LogLine, type Status } from "./api.ts";
import { command } from "./command.ts";
import { badge, counted, element } from "./dom.ts";
import { drawGraph } from "./graph.ts";
import { waiting } from "./marks.ts";
import { type List, recordRow } from "./row.ts";
import { currentStatus } from "./status.ts";

/** The page holds only what is in view or has been asked for, so its size does not follow the store's. */
const FIRST = { lines: 20, limit: 6 };
const GROWTH = 5;

/** Past this a line is for searching, not for scrolling. */
const MOST_ROWS = 2000;

/** More waiting lines than this would bury the reader's own. */
const MOST_LIFTED = 5;

function moreOfLine({ id, records, matched }: LogLine): HTMLElement {
  const hidden = counted(matched - records.length, "more record");
  if (records.length >= MOST_ROWS) return element("p", "more", `${hidden}. Search to reach them.`);
  const limit = Math.min(MOST_ROWS, records.length * GROWTH);
  return element("button", { class: "more", "data-action": "longer", "data-line": id, "data-limit": limit }, hidden);
}

function lineCard(line: LogLine, status: Status): HTMLElement {
  const { id, title, records, matched, state, heads } = line;
  const slices = drawGraph(records);
  return element(
    "article",
    { class: `card line ${state}`, "data-key": id },
    element(
      "div",
      "title",
      element("h2", { dir: "auto" }, oneLine(title ?? `Line ${short(id)}`)),
      state === "diverged" && badge("warn", `continued ${heads === 2 ? "twice" : `${heads} times`}`),
      element("span", "size", counted(matched, "record")),
    ),
    element("ol", "", records.map((record, at) => recordRow(record, status, at === 0, slices[at]))),
    matched > records.length && moreOfLine(line),
  );
}

function nothing(view: Address): HTMLElement {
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

export async function linesList(view: Address, { more = 0, longer = {} }: Step): Promise<List> {
  const filter = { branch: view.branch, device: view.device, limit: FIRST.limit };
  const lineHolding = async (record: string, limit = FIRST.limit): Promise<LogLine[]> =>
    (await ask("api/v1/continuity/log", { ...filter, record, limit })).lines;
  const [log, status] = await Promise.all([
    ask("api/v1/continuity/log", { ...filter, lines: FIRST.lines * (1 + 2 * more) }),
    currentStatus(),
  ]);
  const offers = waiting(status).slice(0, MOST_LIFTED);
  const listed = new Map(log.lines.map((line) => [line.id, line]));
  const further = await Promise.all([
    ...offers.filter(({ line }) => !listed.has(line) && log.more_lines > 0)
      .map(({ id, line }) => lineHolding(id, longer[line])),
    ...log.lines.filter(({ id }) => id in longer).map(({ id, records }) => lineHolding(records[0].id, longer[id])),
  ]);
  for (const line of further.flat()) listed.set(line.id, line);
  const order = new Set([...offers.map(({ line }) => line), ...listed.keys()]);
  const cards = [...order].filter((id) => listed.has(id)).map((id) => lineCard(listed.get(id)!, status));
  const total = log.lines.length + log.more_lines;
  return {
    content: log.matched === 0 ? nothing(view) : cards,
    rest: total > cards.length && counted(total - cards.length, "more line"),
    tally: `${counted(log.matched, "record")} in ${counted(total, "line")}`,
  };
}
