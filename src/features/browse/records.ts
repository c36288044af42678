// The store's records, whole or as a list, each with its place among the others.
import { withoutEmptySections } from "../../core/briefing/derived.ts";
import { Failure } from "../../core/failure.ts";
import { wordsOfDecision } from "../../core/memory.ts";
import { notAdmitted } from "../../core/record/diagnostic.ts";
import { byTime, summariseAgain } from "../../core/record/summary.ts";
import { whoseOf } from "../../core/standing/work.ts";
import { shownQuotes } from "../../core/state/quote-views.ts";
import { personOf, QUOTED_TEXT, TRUST_SENTENCES } from "../../core/trust.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { diagnosticsOf, readOpenedSnapshot, readSnapshot } from "../../workspace/store/snapshot.ts";
import { lineViews } from "../offers/offers.ts";
import { placedView } from "./placed.ts";
import type { PlacedView, RecordList, Shown } from "./results.ts";
import { recall } from "./search.ts";

export async function showRecord(workspace: WithStore, input: { record: string }): Promise<Shown> {
  const [snapshot, policy] = await Promise.all([readSnapshot(workspace), readPolicy(workspace)]);
  const summary = oneRecordNamed(snapshot.local, input.record);
  const admission = await workspace.store.admitAgain(snapshot.local, summary.id);
  if ("refusal" in admission) throw new Failure("declined", admission.refusal.code, notAdmitted(admission.refusal));
  const { public_key, signature, record: { producer, source, task, handover, decisions, questions, quotes } } =
    admission.stored;
  const { id, issue, milestone, created_at, body } = handover;
  // What supersedes a decision may be in any record, so they are all read, but only for a record that has one.
  const replacementOf = decisions.length > 0 ? (await recall(workspace, {})).replacements() : undefined;
  const opened = { ...summary, ...!admission.isLocked && summariseAgain(admission.stored, summary) };
  const placed = placedView(snapshot, summary, workspace.now(), policy);
  const record = { ...placed, ...snapshot.view(opened), person: placed.person, handed: placed.handed };
  return {
    caution: `${TRUST_SENTENCES[record.trust]} ${QUOTED_TEXT}`,
    record,
    public_key,
    signature,
    producer,
    changed: source.changed ?? [],
    task,
    handover: { id, issue, milestone, created_at, body: quotes ? withoutEmptySections(body) : body },
    quotes: quotes && shownQuotes(quotes, workspace.now()),
    decisions: decisions.map((decision) => ({
      ...decision,
      words: wordsOfDecision(decision),
      superseded_by: replacementOf?.(decision),
    })),
    questions: questions.map(({ text, answer }) => ({ text, answer })),
  };
}

export async function listRecords(workspace: WithStore): Promise<RecordList> {
  const snapshot = await readOpenedSnapshot(workspace);
  const records = snapshot.graph.inOrder(byTime);
  return { records: records.map(snapshot.view), lines: lineViews(snapshot), diagnostics: diagnosticsOf(snapshot) };
}

export interface DevicesAndBranches {
  /** In the order of their first records, so that a new device comes last. */
  devices: Pick<PlacedView, "device" | "whose" | "person">[];
  /** The one with the latest record first. */
  branches: string[];
}

export async function devicesAndBranches(workspace: WithStore): Promise<DevicesAndBranches> {
  const { graph, trust } = await readOpenedSnapshot(workspace);
  const records = graph.inOrder(byTime);
  const signers = [...new Map(records.map((record) => [record.node, record])).values()];
  return {
    devices: signers.map(({ node, label, key }) => ({
      device: { node, label },
      whose: whoseOf(trust, key),
      person: personOf(trust, key),
    })),
    branches: [...new Set(records.flatMap(({ branch }) => branch ?? []).reverse())],
  };
}
