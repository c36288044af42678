// Keeps a person's own work apart from other people's on the same line. Someone who goes on from a record of mine hides
// it only for themselves. Work becomes mine when I resume it, and stops being mine when a teammate accepts it.
import type { RecordSummary } from "../record/summary.ts";
import { isOwnDevice, isSomeoneElses, type TrustList, trustOf } from "../trust.ts";
import type { Graph } from "./graph.ts";
import { handOversOn, isHandedOn } from "./hand-overs.ts";
import { findLines, type Line, type Lines } from "./lines.ts";

type Records = Graph<RecordSummary>;

/** What one clone has done by itself. */
interface Choices {
  passedOver?: ReadonlySet<string>;
  /** The records that its branches stand on. */
  standsOn?: string[];
}

/** Ending my side after I handed the work over does not end what has come back since. */
function isOutdatedEnd(graph: Records, end: RecordSummary, heads: RecordSummary[], taken: RecordSummary[]): boolean {
  const goesOnFrom = ({ id }: RecordSummary): boolean =>
    heads.some((head) => !head.completed && graph.reaches(head, id));
  return !!end.completed && taken.some((record) => goesOnFrom(record) && !graph.reaches(end, record.id));
}

/** The line's heads as this person sees them. `records` are those of the line whose signers count. */
function separated(
  graph: Records,
  trust: TrustList,
  line: Line<RecordSummary>,
  records: RecordSummary[],
  { passedOver = new Set(), standsOn = [] }: Choices,
): Line<RecordSummary> {
  const stoodOn = records.filter(({ id }) => standsOn.includes(id));
  const { toMe, byMe } = handOversOn(graph, trust, records);
  const taken = toMe.filter(({ record, answer }) => answer === "accepted" || stoodOn.includes(record))
    .map(({ record }) => record);
  const own = records.filter((record) => isOwnDevice(trust, record.key) || taken.includes(record));
  const below = graph.before([...own, ...stoodOn]);
  const decided = new Set([...passedOver, ...own.flatMap((record) => record.passedOver ?? [])]);

  const untaken = toMe.filter(({ record }) => !taken.includes(record) && !below.has(record.id));
  const handed = untaken.filter(({ record, answer, isTakenBack }) =>
    answer === "waiting" && !isTakenBack && !decided.has(record.id)
  ).map(({ record }) => record);
  const heads = own.filter(({ id }) => !below.has(id) && !decided.has(id));
  const handedOn = heads.filter((head) => byMe.some((one) => isHandedOn(graph, head, one)));
  const outdated = heads.filter((head) => isOutdatedEnd(graph, head, heads, taken));
  const mine = heads.filter((head) => !handedOn.includes(head) && !outdated.includes(head));
  const others = line.live.filter((head) => !own.includes(head) && !untaken.some(({ record }) => record === head));
  // Once my own part has ended, what others do with the work is all there is to it.
  const [live, theirs] = mine.some(({ completed }) => !completed)
    ? [mine, others]
    : [line.live.filter((head) => mine.includes(head) || others.includes(head)), []];
  const open = [...live, ...handed, ...handedOn];
  const closed = new Set([...line.passedOver, ...untaken.map(({ record }) => record), ...outdated]);
  const given = byMe.filter(({ isTakenBack }) => !isTakenBack);
  return {
    ...line,
    live,
    theirs,
    handed,
    handedOn,
    given,
    passedOver: [...closed].filter((head) => !open.includes(head)),
  };
}

/** The lines as this person sees them. With no pair any signer may be their other machine, so all work is one. */
export function linesFor(graph: Records, trust: TrustList, choices: Choices = {}): Lines<RecordSummary> {
  const isCounted = (key: string): boolean => trustOf(trust, key) !== "untrusted";
  const counts = ({ key }: RecordSummary): boolean => isCounted(key);
  const lines = findLines(graph, counts, choices.passedOver, isCounted);
  const isOthers = (key: string): boolean => isSomeoneElses(trust, key);
  const standsOn = choices.standsOn?.flatMap((id) => graph.surviving(id) ?? []);
  for (const [id, { records, signers }] of graph.outline.trees) {
    if (![...signers].some(isOthers) && !records.some(({ to }) => to)) continue;
    const line = separated(graph, trust, lines.byId.get(id)!, records.filter(counts), { ...choices, standsOn });
    lines.byId.set(id, line);
    // Someone else's record may have passed over one of mine.
    for (const head of line.live) lines.settled.delete(head.id);
  }
  return lines;
}

/** The heads that may continue or rival `record`. Someone else's record is no rival of my own that it goes on from. */
export function headsBeside(graph: Records, line: Line<RecordSummary>, record: RecordSummary): RecordSummary[] {
  if (line.handed.includes(record)) return [record];
  if (line.theirs.length === 0 || line.live.some((head) => graph.reaches(head, record.id))) return line.live;
  const before = graph.collect(record);
  return [...line.theirs, ...line.live.filter(({ id }) => !before.has(id))];
}
