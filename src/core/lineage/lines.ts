// Lines of work and their heads. An untrusted record never hides, settles or diverges a trusted one.
import type { HandedAnswer } from "../people/handed.ts";
import { type Diagnostic, diagnostic } from "../record/diagnostic.ts";
import type { RecordLinks } from "../record/summary.ts";
import { short } from "../text.ts";
import type { Graph } from "./graph.ts";

export interface Line<R> {
  id: string;
  records: number;
  /** Heads whose signer counts, and that nobody has passed over. More than one is a divergence. */
  live: R[];
  /** Heads from distrusted signers, not passed over. */
  untrusted: R[];
  passedOver: R[];
  /** Other people's heads, where `live` has this person's own. `linesFor` fills in this and the next three. */
  theirs: R[];
  /** The records that were handed to this person, and wait for their answer. They need not be heads. */
  handed: R[];
  /** Those that this person has handed to a teammate, and that no later hand-over replaces. */
  given: { record: R; answer: HandedAnswer }[];
  /** This person's heads whose work a teammate has accepted. */
  handedOn: R[];
}

export interface Lines<R> {
  byId: Map<string, Line<R>>;
  /** The records that a published decision passes over, for every reader. */
  settled: Set<string>;
}

const emptyLine = <R>(id: string, records: number): Line<R> => (
  { id, records, live: [], untrusted: [], passedOver: [], theirs: [], handed: [], given: [], handedOn: [] }
);

/** The heads of a line where only some records count. One that does not count hides only others that do not. */
function headsAmong<R extends RecordLinks>(graph: Graph<R>, records: R[], counts: (record: R) => boolean): R[] {
  const belowTrusted = graph.before(records.filter(counts));
  const belowUntrusted = graph.before(records.filter((record) => !counts(record)));
  return records.filter((record) => !belowTrusted.has(record.id) && (counts(record) || !belowUntrusted.has(record.id)));
}

/**
 * `passedHere` holds the ids that this clone has passed over. `countsAlways` names signers all of whose records count,
 * which saves asking for each. Linear in the number of records.
 */
export function findLines<R extends RecordLinks>(
  graph: Graph<R>,
  counts: (record: R) => boolean,
  passedHere: ReadonlySet<string> = new Set(),
  countsAlways: (key: string) => boolean = () => false,
): Lines<R> {
  const { trees, deciding } = graph.outline;
  const settled = new Set<string>();
  for (const record of deciding.filter(counts)) {
    for (const id of record.passedOver!) {
      const passed = graph.records.get(id);
      if (passed?.line === record.line || passed?.key === record.key) settled.add(id);
    }
  }
  const byId = new Map<string, Line<R>>();
  trees.forEach(({ records, signers, tips }, id) => {
    const line = emptyLine<R>(id, records.length);
    byId.set(id, line);
    const allCount = [...signers].every(countsAlways) || records.every(counts);
    for (const head of allCount ? tips : headsAmong(graph, records, counts)) {
      if (settled.has(head.id) || passedHere.has(head.id)) line.passedOver.push(head);
      else line[counts(head) ? "live" : "untrusted"].push(head);
    }
  });
  return { byId, settled };
}

export const isDiverged = (line: Line<unknown>): boolean => line.live.length > 1;

/** The heads to show for a line. Those passed over are shown only when it has no other. */
export function headsOf<R>({ live, theirs, handed, untrusted, handedOn, passedOver }: Line<R>): R[] {
  const open = [...live, ...handed, ...theirs, ...untrusted];
  return open.length > 0 ? open : [...handedOn, ...passedOver];
}

const NAMED_HEADS = 5;

export function nameHeads(heads: RecordLinks[]): string {
  const more = heads.length > NAMED_HEADS ? ` and ${heads.length - NAMED_HEADS} more` : "";
  return heads.slice(0, NAMED_HEADS).map(({ id }) => short(id)).join(", ") + more;
}

export function lineageDiagnostics<R extends RecordLinks>(graph: Graph<R>, lines: Lines<R>): Diagnostic[] {
  const found = graph.outline.orphans.map((record) => graph.fault(record)!);
  for (const line of lines.byId.values()) {
    if (!isDiverged(line)) continue;
    const cause = `Line ${short(line.id)} was continued more than once: its heads are ${nameHeads(line.live)}.`;
    found.push(diagnostic("warning", "diverged", `${cause} majordomus arrive gives the ways to settle it.`));
  }
  return found;
}
