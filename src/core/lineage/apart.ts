// Keeps a person's own work apart from other people's on the same line. Someone who goes on from a record of mine hides
// it only for themselves. Work becomes mine when I resume it, and stops being mine when a teammate accepts it.
import { answerTo, type HandedAnswer, isHandedByMe, isHandedToMe, isRecipient } from "../people/handed.ts";
import { byTime, type RecordSummary } from "../record/summary.ts";
import { hasPairs, isOwnDevice, type TrustList, trustOf } from "../trust.ts";
import type { Graph } from "./graph.ts";
import { findLines, type Line, type Lines } from "./lines.ts";

type Records = Graph<RecordSummary>;

/** What one clone has done by itself. */
interface Choices {
  passedOver?: ReadonlySet<string>;
  /** The records that its branches stand on. */
  standsOn?: string[];
}

function ancestorsOf(graph: Records, records: RecordSummary[]): Set<string> {
  const below = new Set<string>();
  for (const record of records) graph.collect(graph.parentOf(record), below);
  return below;
}

/** Going on from the work accepts it too, which counts even where no answer could be sent. */
function answerAmong(graph: Records, trust: TrustList, handed: RecordSummary, line: RecordSummary[]): HandedAnswer {
  const recipients = line.filter(({ key }) => isRecipient(trust, handed, key));
  return ancestorsOf(graph, recipients).has(handed.id) ? "accepted" : answerTo(trust, handed);
}

/** An autosave after a hand-over may hold nothing but a quotation, or the code that the teammate has too. */
function addsNothingTo(graph: Records, handed: RecordSummary, head: RecordSummary): boolean {
  const way = graph.wayBack(head);
  return way.includes(handed) && way.slice(0, way.indexOf(handed)).every(({ isSave }) => isSave)
    && head.head === handed.head && head.fingerprint === handed.fingerprint;
}

/** `records` are those of the line whose signers count. */
function separate(
  graph: Records,
  trust: TrustList,
  { settled }: Lines<RecordSummary>,
  line: Line<RecordSummary>,
  records: RecordSummary[],
  { passedOver = new Set(), standsOn = [] }: Choices,
): void {
  const stoodOn = records.filter(({ id }) => standsOn.includes(id));
  const handed = records.filter(({ to }) => to).sort(byTime)
    .map((record) => ({ record, answer: answerAmong(graph, trust, record, records) }));
  const replaced = ancestorsOf(graph, records.filter(({ scope }) => scope === "handed"));
  const toMe = handed.filter(({ record }) => isHandedToMe(trust, record));
  const byMe = handed.filter(({ record }) => isHandedByMe(trust, record));
  const taken = toMe.filter(({ record, answer }) => answer === "accepted" || stoodOn.includes(record))
    .map(({ record }) => record);
  const own = records.filter((record) => isOwnDevice(trust, record.key) || taken.includes(record));
  const below = ancestorsOf(graph, [...own, ...stoodOn]);
  const decided = new Set([...passedOver, ...own.flatMap((record) => record.passedOver ?? [])]);
  const ended = ancestorsOf(graph, records.filter(({ completed }) => completed));

  const unanswered = toMe.filter(({ record }) => !taken.includes(record) && !below.has(record.id));
  line.handed = unanswered.filter(({ record: { id }, answer }) =>
    answer === "waiting" && ![decided, ended, replaced].some((ids) => ids.has(id))
  ).map(({ record }) => record);
  const declined = unanswered.map(({ record }) => record).filter((record) => !line.handed.includes(record));
  line.given = byMe.filter(({ record, answer }) =>
    !replaced.has(record.id) && (answer === "accepted" || !ended.has(record.id))
  );
  const accepted = byMe.filter(({ answer }) => answer === "accepted").map(({ record }) => record);

  const heads = own.filter(({ id }) => !below.has(id) && !decided.has(id));
  line.handedOn = heads.filter((head) => accepted.some((record) => addsNothingTo(graph, record, head)));
  const mine = heads.filter((head) => !line.handedOn.includes(head));
  const others = line.live.filter((head) => !own.includes(head) && !unanswered.some(({ record }) => record === head));
  // Once my own part has ended, what others do with the work is all there is to it.
  const isMine = mine.some(({ completed }) => !completed);
  const ends = line.live.filter((head) => mine.includes(head));
  [line.live, line.theirs] = isMine ? [mine, others] : [[...ends, ...others], []];
  const isOpen = (head: RecordSummary): boolean =>
    [line.live, line.handed, line.handedOn].some((all) => all.includes(head));
  line.passedOver = [...new Set([...line.passedOver, ...declined])].filter((head) => !isOpen(head));
  for (const { id } of line.live) settled.delete(id);
}

/** The lines as this person sees them. With no pair any signer may be their other machine, so all work is one. */
export function linesFor(graph: Records, trust: TrustList, choices: Choices = {}): Lines<RecordSummary> {
  const counts = ({ key }: RecordSummary): boolean => trustOf(trust, key) !== "untrusted";
  const lines = findLines(graph, counts, choices.passedOver);
  const isPaired = hasPairs(trust);
  const mixed = new Map<string, RecordSummary[]>();
  for (const { line, key, to } of graph.records.values()) {
    if (to || isPaired && !isOwnDevice(trust, key)) mixed.set(line, []);
  }
  for (const record of mixed.size > 0 ? graph.records.values() : []) {
    if (counts(record)) mixed.get(record.line)?.push(record);
  }
  const standsOn = choices.standsOn?.flatMap((id) => graph.surviving(id) ?? []);
  for (const [id, records] of mixed) {
    separate(graph, trust, lines, lines.byId.get(id)!, records, { ...choices, standsOn });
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
