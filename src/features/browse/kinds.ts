// Sorts the open lines into a person's own work, work that is handed over, and other people's, as `status` does.
import { givenRecords } from "../../core/lineage/hand-overs.ts";
import type { Line } from "../../core/lineage/lines.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { handedOverViews } from "../../core/standing/others.ts";
import { WorkReader } from "../../core/standing/work.ts";
import { hasPairs, isOwnDevice } from "../../core/trust.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { endOf } from "./placed.ts";
import type { LineKind } from "./results.ts";

/** This branch's line unless it has ended, so that no amount of waiting work buries it, then the lines that wait. */
function currentAndWaiting(snapshot: Snapshot): RecordSummary[] {
  const { position, lines, offers } = snapshot;
  const own = position && lines.byId.get(position.line)?.live.filter((head) => endOf(snapshot, head) === "head");
  return [...own ?? [], ...offers.trusted];
}

/** The hand-overs that `status` still tells of, the latest first. */
function handedOver(snapshot: Snapshot, now: Date): RecordSummary[] {
  const given = givenRecords(snapshot.lines, snapshot.merged);
  if (given.length === 0) return [];
  const reader = new WorkReader(snapshot);
  const listed = new Set(handedOverViews(given.map((record) => reader.of(record)), now).map(({ record }) => record));
  return given.filter(({ id }) => listed.has(id));
}

/** The heads that this person wrote or resumed, and has neither ended nor handed over. */
function ownHeads(snapshot: Snapshot, given: RecordSummary[]): RecordSummary[] {
  const { graph, lines, trust, standsOn } = snapshot;
  const isOpen = ({ live }: Line<RecordSummary>): boolean => !live.some(({ completed }) => completed);
  // An autosave after a hand-over is still the work that was handed over.
  const isGiven = (head: RecordSummary): boolean =>
    given.some(({ line }) => line === head.line) && given.includes(graph.wayBack(head).find(({ isSave }) => !isSave)!);
  return [...lines.byId.values()].filter(isOpen).flatMap(({ live }) => live)
    .filter((head) => isOwnDevice(trust, head.key) || standsOn.includes(head.id))
    .filter((head) => endOf(snapshot, head) === "head" && !isGiven(head)).sort((a, b) => byTime(b, a));
}

/**
 * The open lines by id, in the order in which to show them. A line that is of several kinds counts as the first. With
 * no pair all work is one, and no line has a kind.
 */
export function openLines(snapshot: Snapshot, now: Date): Map<string, LineKind | undefined> {
  const first = currentAndWaiting(snapshot);
  if (!hasPairs(snapshot.trust)) return new Map(first.map(({ line }) => [line, undefined]));
  const given = handedOver(snapshot, now);
  const own = new Set(ownHeads(snapshot, given));
  const heads: [LineKind, RecordSummary[]][] = [
    ["mine", [...first.filter((head) => own.has(head)), ...own]],
    ["handed_to_me", snapshot.offers.handed],
    ["handed_over", given],
    ["theirs", snapshot.offers.theirs],
  ];
  const kinds = new Map<string, LineKind>();
  for (const [kind, records] of heads) for (const { line } of records) kinds.set(line, kinds.get(line) ?? kind);
  return kinds;
}

/** Of a list that is cut, each kind keeps this share, however many lines come before it. */
const KEPT_SHARE = 1 / 5;

/** At most `most` of the lines, in their order. */
export function withRoomForEachKind<T>(all: T[], most: number, kindOf: (line: T) => LineKind | undefined): T[] {
  const kept = [...new Set(all.map(kindOf))].flatMap((kind) =>
    kind ? all.filter((line) => kindOf(line) === kind).slice(0, Math.floor(most * KEPT_SHARE)) : []
  );
  const chosen = new Set([...new Set([...kept, ...all])].slice(0, most));
  return all.filter((line) => chosen.has(line));
}
