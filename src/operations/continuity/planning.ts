// Gathers the facts that a plan is decided on. It writes nothing.
import { nothingToResume, refusedRecord, severalRecords, unknownRecord } from "../../core/plan/choice.ts";
import { decidePlan } from "../../core/plan/decide.ts";
import type { ResumePlan } from "../../core/plan/plan.ts";
import type { SourceFacts } from "../../core/plan/source.ts";
import type { Source, StoredRecord } from "../../core/record/format.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { ancestryOf, branchNames, changesAreIn, fetchedSince } from "../../host/git/ancestry.ts";
import { changedPaths, fingerprintedChanges } from "../../host/git/changes.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { isActive, taskIfReadable } from "../../host/state/task.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { chooseRemote } from "../../host/store/remote.ts";
import type { Clone } from "./clone.ts";
import { recordsNamed } from "./naming.ts";
import type { Standing } from "./standing.ts";

export interface PlanInput {
  record?: string | null;
  accept_source?: boolean;
}

async function sourceFacts(env: Environment, checkout: Checkout, origin: Source): Promise<SourceFacts> {
  const { git, branch, head } = checkout;
  const [ancestry, { paths, fingerprint }, remote] = await Promise.all([
    ancestryOf(checkout, origin.head, head),
    origin.fingerprint
      ? fingerprintedChanges(git)
      : changedPaths(git).then((paths) => ({ paths, fingerprint: undefined })),
    chooseRemote(env),
  ]);
  const isElsewhere = origin.branch !== undefined && origin.branch !== branch;
  const branchExists = !isElsewhere || (await branchNames(git)).has(origin.branch!);
  // A branch that is still there and has no commit of its own has only just begun.
  const isMerged = ancestry === "ancestor" || ancestry === "same" && !branchExists;
  return {
    branch,
    head,
    dirty: paths.length > 0,
    fingerprint,
    ancestry,
    integrated: isMerged || ancestry === "neither" && await changesAreIn(git, origin.head!, head!),
    fetched: ancestry === "missing" && await fetchedSince(checkout, STORE_REF),
    branchExists,
    remote,
  };
}

/** The plan, and the record that it is about when there is one. */
export async function makePlan(
  clone: Clone,
  standing: Standing,
  input: PlanInput,
): Promise<{ plan: ResumePlan; stored?: StoredRecord }> {
  const { env } = clone;
  const checkout = await env.checkout();
  const named = typeof input.record === "string" ? recordsNamed(standing.local, input.record) : undefined;
  const records = named?.admitted ?? standing.offers.deciding;
  if (records.length > 1) return { plan: severalRecords(records, standing.view, !named) };
  if (records.length === 0) {
    if (!named) return { plan: nothingToResume() };
    return { plan: named.refused.length > 0 ? refusedRecord(named.refused[0]) : unknownRecord() };
  }
  const admission = await clone.store.admitAgain(standing.local, records[0].id);
  if ("refusal" in admission) return { plan: refusedRecord(admission.refusal) };
  const { stored } = admission;
  const [source, policy] = await Promise.all([sourceFacts(env, checkout, stored.record.source), readPolicy(checkout)]);
  const plan = decidePlan({
    stored,
    standpoint: standing,
    source,
    isNamed: named !== undefined,
    acceptsSource: input.accept_source ?? false,
    hasActiveTask: isActive(taskIfReadable(checkout.state, env.terminal.notice)),
    staleMinutes: policy.staleMinutes,
    now: env.now(),
  });
  return { plan, stored };
}
