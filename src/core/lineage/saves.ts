// Which autosaves are still of use, and which side of a fork gives way because it holds no work of its own.
import { type Delivered, EVERYTHING, spentCode } from "../carry/lifetime.ts";
import { byTime, isReadable, type RecordSummary } from "../record/summary.ts";
import type { TrustList } from "../trust.ts";
import { linesFor } from "./apart.ts";
import { Graph } from "./graph.ts";
import type { Line, Lines } from "./lines.ts";

type Records = Graph<RecordSummary>;

/** Whether a save has the very code of the record at which it parts from `rivals`. */
function addsNoCode(graph: Records, save: RecordSummary, rivals: RecordSummary[]): boolean {
  const parent = graph.parentOf(save);
  return !!save.isSave && !!parent && isReadable(save) && isReadable(parent)
    && save.head === parent.head && save.fingerprint === parent.fingerprint
    && rivals.some((rival) => graph.reaches(rival, parent.id));
}

/**
 * A question to an agent on a second machine is saved like any other turn, and must not fork the work that goes on at
 * the first. So such a save is passed over while it has a rival. Where no side has more, the newest stays.
 */
export function passOverIdleSaves(graph: Records, lines: Lines<RecordSummary>): void {
  for (const line of lines.byId.values()) {
    const heads = line.live.toSorted(byTime);
    const idle = heads.filter((head) => addsNoCode(graph, head, heads.filter((other) => other !== head)));
    if (idle.length === heads.length) idle.pop();
    line.live = line.live.filter((head) => !idle.includes(head));
    line.passedOver.push(...idle);
    for (const { id } of idle) lines.settled.add(id);
  }
}

/** Whether a head can go without bringing back the record before it as a side of its own. */
function isDecidedAgainst(graph: Records, line: Line<RecordSummary>, head: RecordSummary): boolean {
  const others = line.live.filter((other) => other !== head);
  const parent = graph.parentOf(head);
  return (line.passedOver.includes(head) || others.some(({ completed }) => completed))
    && others.some((other) => !parent || graph.reaches(other, parent.id));
}

/**
 * Those of `saves` that nobody needs any more: each has been replaced, gone on from or decided against, and so has its
 * code. Records alone decide that, and only those that are `delivered`, so a remote is never left with neither.
 */
export function spentSaves(
  all: Records,
  trust: TrustList,
  saves: Iterable<string>,
  delivered: Delivered = EVERYTHING,
): Set<string> {
  const candidates = [...saves].flatMap((id) => all.records.get(id) ?? []);
  if (candidates.length === 0) return new Set();
  const theirLines = new Set(candidates.map(({ line }) => line));
  const there = [...all.records].filter(([id, { line }]) => theirLines.has(line) && delivered.record(id));
  const graph = new Graph(new Map(there), all.withdrawn);
  const lines = linesFor(graph, trust);
  passOverIdleSaves(graph, lines);
  const ofCode = spentCode(all, trust, delivered);
  const isSpent = (save: RecordSummary): boolean => {
    if (save.code && delivered.code(save.id) && !ofCode.has(save.id)) return false;
    const line = lines.byId.get(save.line);
    const isHead = !line
      || [line.live, line.theirs, line.handedOn, line.untrusted, line.passedOver].some((heads) => heads.includes(save));
    return !isHead || !!line && isDecidedAgainst(graph, line, save);
  };
  return new Set(candidates.filter(isSpent).map(({ id }) => id));
}

/** The saves that this device has to keep on its remote. `code` says whose code that has, or may yet be sent. */
export function savesToSend(
  graph: Records,
  trust: TrustList,
  saves: ReadonlySet<string>,
  code = EVERYTHING.code,
): string[] {
  const own = [...saves].filter((id) => graph.records.get(id)!.key === trust.ownKey);
  const spent = spentSaves(graph, trust, own, { ...EVERYTHING, code });
  return own.filter((id) => !spent.has(id));
}
