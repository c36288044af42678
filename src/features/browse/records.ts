// The store's records, whole or as a list, each with its place among the others.
import { ageOf } from "../../core/briefing/freshness.ts";
import { Failure } from "../../core/failure.ts";
import { notAdmitted } from "../../core/record/diagnostic.ts";
import type { ContinuityRecord } from "../../core/record/format.ts";
import { byTime, type RecordSummary, summarise } from "../../core/record/summary.ts";
import { RecordView } from "../../core/record/view.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { QUOTED_TEXT, TRUST_SENTENCES } from "../../core/trust.ts";
import type { Environment } from "../../host/environment.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import { openClone } from "../../workspace/store/open.ts";
import { diagnosticsOf, readOpenedSnapshot, readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { lineViews } from "../offers/views.ts";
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

export async function showRecord(env: Environment, input: { record: string }): Promise<Shown> {
  const clone = await openClone(env);
  const [snapshot, policy] = await Promise.all([readSnapshot(clone), readPolicy(clone.repository)]);
  const summary = oneRecordNamed(snapshot.local, input.record);
  const admission = await clone.store.admitAgain(snapshot.local, summary.id);
  if ("refusal" in admission) throw new Failure("declined", admission.refusal.code, notAdmitted(admission.refusal));
  const { public_key, signature, record: { producer, source, task, handover, decisions = [] } } = admission.stored;
  const { id, issue, milestone, created_at, body } = handover;
  const opened = { ...summary, ...!admission.isLocked && summarise(admission.stored), readers: summary.readers };
  const record = { ...placedView(snapshot, summary, env.now(), policy), ...snapshot.view(opened) };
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

export interface WholeRecord {
  view: RecordView;
  key: string;
  /** Absent for a private record that this device cannot read. */
  record?: ContinuityRecord;
}

/** Oldest first. */
export async function recordViews(env: Environment): Promise<RecordView[]> {
  const snapshot = await readOpenedSnapshot(await openClone(env));
  return snapshot.graph.inOrder(byTime).map(snapshot.view);
}

/** Oldest first. A record never changes, so `texts` keeps what was read. Its trust may, so that is judged each time. */
export async function wholeRecords(
  env: Environment,
  texts: Map<string, ContinuityRecord | undefined>,
): Promise<WholeRecord[]> {
  const clone = await openClone(env);
  const { local, graph, view } = await readSnapshot(clone);
  const all = graph.inOrder(byTime);
  const unread = all.filter(({ id }) => !texts.has(id));
  if (unread.length > 0) await clone.store.readEach(local, unread, ({ record }, { id }) => texts.set(id, record));
  for (const { id } of unread) if (!texts.has(id)) texts.set(id, undefined);
  return all.map((summary) => ({ view: view(summary), key: summary.key, record: texts.get(summary.id) }));
}

export async function listRecords(env: Environment): Promise<RecordList> {
  const snapshot = await readOpenedSnapshot(await openClone(env));
  const records = snapshot.graph.inOrder(byTime);
  return { records: records.map(snapshot.view), lines: lineViews(snapshot), diagnostics: diagnosticsOf(snapshot) };
}
