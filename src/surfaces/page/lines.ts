// The lines of work: a card for each, with its graph. Those with waiting work come first.
import { layOut } from "../../core/lineage/layout.ts";
import { oneLine, short } from "../../core/text.ts";
import { type HistoryStep, isFiltered, type PageAddress } from "./address.ts";
import { ask, currentStatus, type LogEntry, type LogLine, type Status } from "./api.ts";
import { hueOf } from "./devices.ts";
import { badge, command, counted, element, shape } from "./dom.ts";
import { waiting } from "./marks.ts";
import { type List, recordListItem } from "./row.ts";

/** Each row of the list draws its own slice of the graph, so this is a row's height too. */
const HEIGHT = 56;
const MIDDLE = HEIGHT / 2;
const PITCH = 22;
const BEND = 12;

const x = (column: number): number => PITCH * (column + 0.5);

/** Down from the row above, then across to the record's column. */
function edgeInto(from: number, to: number): string {
  if (from === to) return `M${x(from)} 0V${MIDDLE}`;
  return `M${x(from)} 0V${MIDDLE - BEND}q0 ${BEND} ${Math.sign(to - from) * BEND} ${BEND}H${x(to)}`;
}

/** A slice for each record. An edge has its record's colour, and is dotted where it passes over hidden records. */
function drawGraph(records: LogEntry[]): SVGElement[] {
  const { rows, width } = layOut(records);
  const shown = new Set(records.map(({ id }) => id));
  const styles: string[] = [];
  const edge = (column: number, d: string): SVGElement => shape("path", { d, class: styles[column] });
  return rows.map(({ column, passing, ending, descends }, at) => {
    const record = records[at];
    const edges = [
      ...passing.map((other) => edge(other, `M${x(other)} 0V${HEIGHT}`)),
      ...ending.map((other) => edge(other, edgeInto(other, column))),
    ];
    styles[column] = `${hueOf(record)}${shown.has(record.parent!) ? "" : " gap"}`;
    if (descends) edges.push(edge(column, `M${x(column)} ${MIDDLE}V${HEIGHT}`));
    const centre = { cx: x(column), cy: MIDDLE };
    return shape(
      "svg",
      { width: Math.max(2, width) * PITCH, height: HEIGHT, "aria-hidden": "true" },
      edges,
      record.end === "head" && shape("circle", { ...centre, r: 9, class: `halo ${hueOf(record)}` }),
      shape("circle", { ...centre, r: 5, class: `dot ${hueOf(record)}` }),
    );
  });
}

/** The page holds only what is in view or has been asked for, so its size does not follow the store's. */
const FIRST = { lines: 20, limit: 6 };
const GROWTH = 5;

/** A line never grows past this many rows. Older records are reached by searching. */
const MOST_ROWS = 2000;

/** At most this many waiting lines move to the top, or they would bury the reader's own. */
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
    element("ol", "", records.map((record, at) => recordListItem(record, status, at === 0, slices[at]))),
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
    content: log.matched === 0 ? emptyCard(view) : cards,
    rest: total > cards.length && counted(total - cards.length, "more line"),
    tally: `${counted(log.matched, "record")} in ${counted(total, "line")}`,
  };
}
