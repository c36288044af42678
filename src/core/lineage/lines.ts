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

const emptyLine = <R>(id: string): Line<R> => (
  { id, records: 0, live: [], untrusted: [], passedOver: [], theirs: [], handed: [], given: [], handedOn: [] }
);

/** `passedHere` holds the ids that this clone has passed over. Linear in the number of records. */
export function findLines<R extends RecordLinks>(
  graph: Graph<R>,
  counts: (record: R) => boolean,
  passedHere: ReadonlySet<string> = new Set(),
): Lines<R> {
  const belowTrusted = new Set<string>();
  const belowUntrusted = new Set<string>();
  const settled = new Set<string>();
  for (const record of graph.records.values()) {
    const isCounted = counts(record);
    graph.collect(graph.parentOf(record), isCounted ? belowTrusted : belowUntrusted);
    for (const id of isCounted ? record.passedOver ?? [] : []) {
      const passed = graph.records.get(id);
      if (passed?.line === record.line || passed?.key === record.key) settled.add(id);
    }
  }
  const byId = new Map<string, Line<R>>();
  for (const record of graph.records.values()) {
    let line = byId.get(record.line);
    if (!line) byId.set(record.line, line = emptyLine(record.line));
    line.records++;
    if (belowTrusted.has(record.id)) continue;
    const isCounted = counts(record);
    if (!isCounted && belowUntrusted.has(record.id)) continue;
    if (settled.has(record.id) || passedHere.has(record.id)) line.passedOver.push(record);
    else line[isCounted ? "live" : "untrusted"].push(record);
  }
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
  const found: Diagnostic[] = [];
  for (const record of graph.records.values()) {
    const fault = graph.fault(record);
    if (fault) found.push(fault);
  }
  for (const line of lines.byId.values()) {
    if (!isDiverged(line)) continue;
    const cause = `Line ${short(line.id)} was continued more than once: its heads are ${nameHeads(line.live)}.`;
    found.push(diagnostic("warning", "diverged", `${cause} majordomus arrive gives the ways to settle it.`));
  }
  return found;
}
