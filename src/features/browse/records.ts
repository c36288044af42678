// The store's records, whole or as a list, each with its place among the others.
import { ageOf } from "../../core/briefing/facts.ts";
import type { RecordContent } from "../../core/codec/content.ts";
import { Failure } from "../../core/failure.ts";
import { notAdmitted } from "../../core/record/diagnostic.ts";
import { byTime, type RecordSummary, summarise } from "../../core/record/summary.ts";
import type { RecordView } from "../../core/record/view.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { QUOTED_TEXT, TRUST_SENTENCES } from "../../core/trust.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { diagnosticsOf, readOpenedSnapshot, readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { lineViews } from "../offers/offers.ts";
import type { PlacedView, RecordList, Shown } from "./results.ts";

function endOf({ lines }: Snapshot, record: RecordSummary): PlacedView["end"] {
  const { live, untrusted, passedOver } = lines.byId.get(record.line)!;
  if (passedOver.includes(record)) return "passed_over";
  if (!live.includes(record) && !untrusted.includes(record)) return undefined;
  return record.completed ? "completed" : "head";
}

export function placedView(snapshot: Snapshot, record: RecordSummary, now: Date, policy: Policy): PlacedView {
  return {
    ...snapshot.view(record),
    freshness: ageOf(record.publishedAt, now, policy).freshness,
    end: endOf(snapshot, record),
    here: snapshot.position?.record === record.id,
  };
}

export async function showRecord(workspace: WithStore, input: { record: string }): Promise<Shown> {
  const [snapshot, policy] = await Promise.all([readSnapshot(workspace), readPolicy(workspace)]);
  const summary = oneRecordNamed(snapshot.local, input.record);
  const admission = await workspace.store.admitAgain(snapshot.local, summary.id);
  if ("refusal" in admission) throw new Failure("declined", admission.refusal.code, notAdmitted(admission.refusal));
  const { public_key, signature, record: { producer, source, task, handover }, packed: { body, decisions } } =
    admission.stored;
  const { id, issue, milestone, created_at } = handover;
  const opened = { ...summary, ...!admission.isLocked && summarise(admission.stored), readers: summary.readers };
  const record = { ...placedView(snapshot, summary, workspace.now(), policy), ...snapshot.view(opened) };
  return {
    caution: `${TRUST_SENTENCES[record.trust]} ${QUOTED_TEXT}`,
    record,
    public_key,
    signature,
    producer,
    changed: source.changed ?? [],
    task,
    handover: { id, issue, milestone, created_at, body },
    decisions,
  };
}

export async function listRecords(workspace: WithStore): Promise<RecordList> {
  const snapshot = await readOpenedSnapshot(workspace);
  const records = snapshot.graph.inOrder(byTime);
  return { records: records.map(snapshot.view), lines: lineViews(snapshot), diagnostics: diagnosticsOf(snapshot) };
}

/** Oldest first. */
export async function recordViews(workspace: WithStore): Promise<RecordView[]> {
  const snapshot = await readOpenedSnapshot(workspace);
  return snapshot.graph.inOrder(byTime).map(snapshot.view);
}

export interface WholeRecord {
  view: RecordView;
  key: string;
  /** Absent for a private record that this device cannot read. */
  record?: RecordContent;
}

/** Oldest first. A record never changes, so its text is cached in `texts`. Trust can change, so it is judged anew. */
export async function wholeRecords(
  workspace: WithStore,
  texts: Map<string, RecordContent | undefined>,
): Promise<WholeRecord[]> {
  const { local, graph, view } = await readSnapshot(workspace);
  const all = graph.inOrder(byTime);
  const unread = all.filter(({ id }) => !texts.has(id));
  if (unread.length > 0) await workspace.store.readEach(local, unread, ({ record }, { id }) => texts.set(id, record));
  for (const { id } of unread) if (!texts.has(id)) texts.set(id, undefined);
  return all.map((summary) => ({ view: view(summary), key: summary.key, record: texts.get(summary.id) }));
}
