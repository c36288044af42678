// Gathers the facts that a plan is decided on, and asks `decidePlan`. It writes nothing.
import { Advice } from "../../core/advice.ts";
import { codeFor } from "../../core/code/lifetime.ts";
import { nothingToResume, refusedRecord, severalRecords, unknownRecord } from "../../core/plan/choice.ts";
import { decidePlan } from "../../core/plan/decide.ts";
import type { ResumePlan } from "../../core/plan/plan.ts";
import type { SourceFacts } from "../../core/plan/source.ts";
import type { Source, StoredRecord } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { describeLocked } from "../../core/wording/private.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { ancestryOf, changesAreIn } from "../../host/git/ancestry.ts";
import { branchFacts } from "../../host/git/branch-facts.ts";
import { fetchedSince } from "../../host/git/refs.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { isActive, taskIfReadable } from "../../host/state/task.ts";
import { codeRemote } from "../../host/store/destination.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { remoteWithNewerList } from "../../host/trust/current.ts";
import { recordsNamed } from "../clone/find-record.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";
import { readSnapshot, type Snapshot } from "../clone/snapshot.ts";
import { codeInView } from "../clone/waiting-code.ts";

export interface PlanInput {
  record?: string | null;
  accept_source?: boolean;
}

async function sourceFacts(env: Environment, checkout: Checkout, origin: Source): Promise<SourceFacts> {
  const { git, branch, head } = checkout;
  const [ancestry, { paths, fingerprint }, config] = await Promise.all([
    ancestryOf(checkout, origin.head, head),
    origin.fingerprint
      ? checkout.changes.fingerprinted()
      : checkout.changes.paths().then((paths) => ({ paths, fingerprint: undefined })),
    env.config(),
  ]);
  const remote = codeRemote(config, origin.branch ?? branch);
  const { exists: branchExists, ...branchHere } = await branchFacts(checkout, config, origin, {
    remote,
    isMissing: ancestry === "missing",
  });
  // A branch with no commit of its own has only just begun, if it is still there or its work is uncommitted.
  const isMerged = ancestry === "ancestor" || ancestry === "same" && !branchExists && origin.working_tree !== "dirty";
  return {
    branch,
    head,
    dirty: paths.length > 0,
    fingerprint,
    ancestry,
    integrated: isMerged || ancestry === "neither" && await changesAreIn(git, origin.head!, head!),
    fetched: ancestry === "missing" && await fetchedSince(checkout, STORE_REF),
    branchExists,
    branchHere,
    remote,
  };
}

function takeAdvice(checkout: Checkout, snapshot: Snapshot, record: RecordSummary): Advice | undefined {
  const { wanted, byDefault } = codeInView(checkout, snapshot);
  const code = record.code ? record : codeFor(snapshot.graph, wanted, record);
  if (!code || !wanted.includes(code)) return undefined;
  return { do: "take", record: code.id === byDefault ? undefined : record.id };
}

/** The plan, and the record that it is about when there is one. */
export async function makePlan(
  clone: Clone,
  snapshot: Snapshot,
  input: PlanInput,
): Promise<{ plan: ResumePlan; stored?: StoredRecord }> {
  const { env } = clone;
  const checkout = await env.checkout();
  const named = typeof input.record === "string" ? recordsNamed(snapshot.local, input.record) : undefined;
  const records = named?.admitted ?? snapshot.offers.deciding;
  if (records.length > 1) return { plan: severalRecords(records, snapshot.view, !named) };
  if (records.length === 0) {
    if (!named) return { plan: nothingToResume() };
    return { plan: named.refused.length > 0 ? refusedRecord(named.refused[0]) : unknownRecord() };
  }
  const admission = await clone.store.admitAgain(snapshot.local, records[0].id);
  if ("refusal" in admission) return { plan: refusedRecord(admission.refusal) };
  if (admission.isLocked) {
    const { id: record, label: device, branch, readers } = records[0];
    return {
      plan: nothingToResume({
        code: "record_private",
        message: describeLocked({ record, device, branch, readers: readers! }),
      }),
    };
  }
  const { stored } = admission;
  const [source, policy] = await Promise.all([sourceFacts(env, checkout, stored.record.source), readPolicy(checkout)]);
  const hasUnlisted = snapshot.lines.byId.get(records[0].line)!.untrusted.length > 0;
  const plan = decidePlan({
    stored,
    standpoint: snapshot,
    source,
    newerListOn: hasUnlisted ? await remoteWithNewerList(clone.repository, clone.declarations.authority) : undefined,
    take: takeAdvice(checkout, snapshot, records[0]),
    isNamed: named !== undefined,
    acceptsSource: input.accept_source ?? false,
    hasActiveTask: isActive(taskIfReadable(checkout, env.terminal.notice)),
    staleMinutes: policy.staleMinutes,
    now: env.now(),
  });
  return { plan, stored };
}

/** The plan for `continuity plan`, which must write nothing, not even the cache. */
export async function planOnly(env: Environment, input: PlanInput): Promise<ResumePlan> {
  const clone = await openClone(env, { keepsCache: false });
  return (await makePlan(clone, await readSnapshot(clone), input)).plan;
}
