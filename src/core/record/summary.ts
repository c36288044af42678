// What is kept of an admitted record once its bytes are dropped: enough for lineage, offers and lists.
import type { CodeMark, CoverMark, DecodedRecord, RecordContent, SaveMark } from "../codec/content.ts";
import { passedOverBy } from "../codec/decode.ts";
import type { Stayed } from "../codec/private-members.ts";
import { NONE, scanBody, sectionText } from "../handover/sections.ts";
import { quotedNext, quotedObjective } from "../state/quote-views.ts";
import { clip } from "../text.ts";
import type { StoredRecord } from "./format.ts";

export interface RecordLinks {
  id: string;
  /** The signer's public key. */
  key: string;
  /** The record's own id when it starts a line. */
  line: string;
  /** The line as the record names it, where that is not `line`. */
  signedLine?: string;
  parent?: string;
  serial?: SaveMark["serial"];
  /** Heads that this record's decisions settle against. */
  passedOver?: string[];
}

export interface RecordSummary extends RecordLinks, CodeMark, CoverMark {
  node: string;
  label: string;
  publishedAt: string;
  dirty: boolean;
  changedTotal: number;
  /** A digest of the uncommitted work. */
  fingerprint?: string;
  branch?: string;
  head?: string;
  session?: string;
  /** The task's title. */
  task?: string;
  completed?: true;
  issue?: string;
  /** The handover's file name in the checkout that wrote it. */
  name?: string;
  /** The start of the Objective and of the Next Action, or of the quotations that stand for them. */
  objective: string;
  next?: string;
  stayed?: Stayed[];
  /** The devices that it was encrypted to, and those of the person to whom it was handed, each by the start of its key. */
  readBy?: string[];
  to?: string[];
  /**
   * For a private record, how many devices can read it. What `OpenedFacts` lists is then known only once it is open.
   */
  readers?: number;
  /** What came of decrypting it. Absent until that is tried, and when it is not for this device. */
  access?: "open" | "refused";
}

/** What decrypting a private record adds to its summary. */
export type OpenedFacts = Partial<
  Pick<
    RecordSummary,
    | "branch"
    | "head"
    | "fingerprint"
    | "name"
    | "task"
    | "issue"
    | "objective"
    | "next"
    | "stayed"
    | "readBy"
    | "to"
    | "access"
  >
>;

/** Oldest first. Only listings follow the clock. */
export const byTime = (a: RecordSummary, b: RecordSummary): number =>
  a.publishedAt < b.publishedAt ? -1 : +(a.publishedAt > b.publishedAt);

/** Lists show one line of a title or objective; the whole text is read from the record. */
const LISTED_CHARACTERS = 240;

/** It decodes nothing else, since `verify` asks this of every record. */
export function linksOf({ id, public_key, record }: StoredRecord): RecordLinks {
  return { id, key: public_key, line: record.line ?? id, parent: record.parent, passedOver: passedOverBy(record) };
}

export function listedWords({ handover, quotes }: RecordContent): Pick<RecordSummary, "objective" | "next"> {
  const scanned = scanBody(handover.body);
  const [objective, next] = [sectionText(scanned, "Objective"), sectionText(scanned, "Next Action")];
  return {
    objective: objective === NONE && quotes ? quotedObjective(quotes) ?? "" : clip(objective, LISTED_CHARACTERS),
    next: next.startsWith(NONE) ? quotedNext(quotes) : clip(next, LISTED_CHARACTERS),
  };
}

export function summarise(stored: DecodedRecord): RecordSummary {
  const { device, source, task, handover, session, published_at, readers, code, continuesCode } = stored.record;
  const { serial, isSave, backups, stayed, scope, read_by, to, isCodeKept } = stored.record;
  return {
    ...linksOf(stored),
    ...serial && { serial, isSave, backups },
    ...stayed && { stayed },
    ...scope && { scope },
    ...read_by && { readBy: read_by },
    ...to && scope === "handed" && { to },
    ...code && { code, ...isCodeKept && { isCodeKept } },
    ...continuesCode && { continuesCode },
    node: device.node,
    label: device.label,
    publishedAt: published_at,
    dirty: source.working_tree === "dirty",
    changedTotal: source.changed_total,
    fingerprint: source.fingerprint,
    branch: source.branch,
    head: source.head,
    session,
    readers,
    task: readers ? undefined : task && clip(task.title, LISTED_CHARACTERS),
    completed: task?.outcome === "completed" || undefined,
    issue: handover.issue,
    name: handover.name,
    ...readers ? { objective: "" } : listedWords(stored.record),
  };
}

/** Whether this device knows what the record says. */
export const isReadable = ({ readers, access }: Pick<RecordSummary, "readers" | "access">): boolean =>
  readers === undefined || access === "open";

/** The summary of a record that was admitted again, with what only `listed`, its summary in the store, can tell. */
export const summariseAgain = (stored: DecodedRecord, listed: RecordSummary): RecordSummary => (
  { ...summarise(stored), readers: listed.readers, line: listed.line, signedLine: listed.signedLine }
);
