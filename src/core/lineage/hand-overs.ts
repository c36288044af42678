// How the hand-overs on one line stand: those that were made to this person, and those that they made.
import { answerTo, type HandedAnswer, isHandedByMe, isHandedToMe, isRecipient } from "../people/handed.ts";
import { byTime, type RecordSummary } from "../record/summary.ts";
import type { TrustList } from "../trust.ts";
import type { Graph } from "./graph.ts";
import type { Lines } from "./lines.ts";

type Records = Graph<RecordSummary>;

export interface HandOver {
  record: RecordSummary;
  answer: HandedAnswer;
  /** It was handed over again since, or was ended before anyone accepted it. */
  isTakenBack: boolean;
}

/** `line` are the records of one line whose signers count. Each list has the oldest first. */
export function handOversOn(
  graph: Records,
  trust: TrustList,
  line: RecordSummary[],
): Record<"toMe" | "byMe", HandOver[]> {
  const before = (isLater: (record: RecordSummary) => unknown): Set<string> => graph.before(line.filter(isLater));
  const all = line.filter(({ to }) => to).sort(byTime).map((record) => {
    // Going on from the work accepts it too, which counts even where no answer could be sent.
    const hasGoneOn = before(({ key }) => isRecipient(trust, record, key)).has(record.id);
    const answer = hasGoneOn ? "accepted" : answerTo(trust, record);
    const isTakenBack = before(({ scope, completed }) => scope === "handed" || completed && answer !== "accepted")
      .has(record.id);
    return { record, answer, isTakenBack };
  });
  return {
    toMe: all.filter(({ record }) => isHandedToMe(trust, record)),
    byMe: all.filter(({ record }) => isHandedByMe(trust, record)),
  };
}

/** An autosave after an accepted hand-over may hold nothing but a quotation, or the code that the teammate has too. */
export function isHandedOn(graph: Records, head: RecordSummary, { record, answer }: HandOver): boolean {
  if (answer !== "accepted" || head.head !== record.head || head.fingerprint !== record.fingerprint) return false;
  const way = graph.wayBack(head);
  return way.includes(record) && way.slice(0, way.indexOf(record)).every(({ isSave }) => isSave);
}

/** The records that this person has handed over and whose work is not merged, the latest first. */
export function givenRecords(lines: Lines<RecordSummary>, merged?: { has(id: string): boolean }): RecordSummary[] {
  return [...lines.byId.values()].flatMap(({ given }) => given.map(({ record }) => record))
    .filter(({ id }) => !merged?.has(id)).sort((a, b) => byTime(b, a));
}
