// One record with its place among the others, as `log` and `show` give it.
import { ageOf } from "../../core/briefing/freshness.ts";
import { Failure } from "../../core/failure.ts";
import { notAdmitted } from "../../core/record/diagnostic.ts";
import { type RecordSummary, summarise } from "../../core/record/summary.ts";
import type { PlacedView, Shown } from "../../core/results/log.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { QUOTED_TEXT, TRUST_SENTENCES } from "../../core/wording/trust.ts";
import type { Environment } from "../../host/environment.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { oneRecordNamed } from "../clone/find-record.ts";
import { openClone } from "../clone/open-clone.ts";
import { readSnapshot, type Snapshot } from "../clone/snapshot.ts";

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
