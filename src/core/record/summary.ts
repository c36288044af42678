// What is kept of an admitted record once its bytes are dropped: enough for lineage, offers and lists.
import { type CodeMark, readCodeMark } from "../code/mark.ts";
import { scanBody, sectionText } from "../handover/sections.ts";
import { readCover } from "../private/cover.ts";
import { decisionLine } from "../state/decisions.ts";
import { clip } from "../text.ts";
import type { StoredRecord } from "./format.ts";

export interface RecordLinks {
  id: string;
  /** The signer's public key. */
  key: string;
  /** The record's own id when it starts a line. */
  line: string;
  parent?: string;
  /** Heads that this record's decisions settle against. */
  passedOver?: string[];
}

export interface RecordSummary extends RecordLinks, CodeMark {
  node: string;
  label: string;
  publishedAt: string;
  dirty: boolean;
  changedTotal: number;
  branch?: string;
  head?: string;
  session?: string;
  /** The task's title. */
  task?: string;
  completed?: true;
  issue?: string;
  /** The handover's file name in the checkout that wrote it. */
  name?: string;
  objective: string;
  /** For a private record, how many devices can read it. What `OpenedFacts` lists is then known only once it is open. */
  readers?: number;
  /** What came of decrypting it. Absent until that is tried, and when it is not for this device. */
  access?: "open" | "refused";
}

/** What decrypting a private record adds to its summary. */
export type OpenedFacts = Partial<
  Pick<RecordSummary, "branch" | "head" | "name" | "task" | "issue" | "objective" | "access">
>;

/** Oldest first. Only listings follow the clock. */
export const byTime = (a: RecordSummary, b: RecordSummary): number =>
  a.publishedAt < b.publishedAt ? -1 : +(a.publishedAt > b.publishedAt);

export const PASSED_OVER = "Passed-over";

/** Lists show one line of a title or objective; the whole text is read from the record. */
const LISTED_CHARACTERS = 240;

export function linksOf({ id, public_key, record }: StoredRecord): RecordLinks {
  const passedOver = record.decisions?.filter(({ text }) => text.includes(PASSED_OVER))
    .flatMap((decision) => decisionLine(decision, PASSED_OVER)?.match(/[0-9a-f]{32}/g) ?? []);
  return {
    id,
    key: public_key,
    line: record.line ?? id,
    parent: record.parent,
    passedOver: passedOver?.length ? passedOver : undefined,
  };
}

export function summarise(stored: StoredRecord): RecordSummary {
  const { device, source, task, handover, session, published_at } = stored.record;
  const readers = readCover(handover.body)?.readers;
  return {
    ...linksOf(stored),
    ...readCodeMark(stored.record),
    node: device.node,
    label: device.label,
    publishedAt: published_at,
    dirty: source.working_tree === "dirty",
    changedTotal: source.changed_total,
    branch: source.branch,
    head: source.head,
    session,
    readers,
    task: readers ? undefined : task && clip(task.title, LISTED_CHARACTERS),
    completed: task?.outcome === "completed" || undefined,
    issue: handover.issue,
    name: handover.name,
    objective: readers ? "" : clip(sectionText(scanBody(handover.body), "Objective"), LISTED_CHARACTERS),
  };
}
