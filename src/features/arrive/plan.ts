// Gathers the facts that a plan is decided on, and asks `decidePlan`. It writes nothing.
import type { Advice } from "../../core/advice.ts";
import { codeFor } from "../../core/carry/lifetime.ts";
import type { DecodedRecord } from "../../core/codec/content.ts";
import { decidePlan, nothingToResume, refusedRecord, severalRecords, unknownRecord } from "../../core/plan/decide.ts";
import type { ResumePlan } from "../../core/plan/plan.ts";
import type { SourceFacts } from "../../core/plan/source.ts";
import { describeLocked } from "../../core/privacy/wording.ts";
import type { Source } from "../../core/record/format.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { ancestryOf, changesAreIn } from "../../host/git/ancestry.ts";
import { branchFacts } from "../../host/git/branch-facts.ts";
import { fetchedSince } from "../../host/git/refs.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { isActive, taskIfReadable } from "../../workspace/state/task.ts";
import { codeRemote } from "../../workspace/store/destination.ts";
import { recordsNamed } from "../../workspace/store/find-record.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { remoteWithNewerList } from "../../workspace/trust/current.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { codeInView } from "../carry/waiting.ts";

export interface PlanInput {
  record?: string | null;
  accept_source?: boolean;
}

async function sourceFacts(workspace: Workspace, origin: Source): Promise<SourceFacts> {
  const { git, branch, head, config } = workspace;
  const [ancestry, { paths, fingerprint }] = await Promise.all([
    ancestryOf(workspace, origin.head, head),
    origin.fingerprint
      ? workspace.changes.fingerprinted()
      : workspace.changes.paths().then((paths) => ({ paths, fingerprint: undefined })),
  ]);
  const remote = codeRemote(config, origin.branch ?? branch);
  const { exists: branchExists, ...branchHere } = await branchFacts(workspace, config, origin, {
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
    fetched: ancestry === "missing" && await fetchedSince(workspace, STORE_REF),
    branchExists,
    branchHere,
    remote,
  };
}

function takeAdvice(workspace: Workspace, snapshot: Snapshot, record: RecordSummary): Advice | undefined {
  const { wanted, byDefault } = codeInView(workspace, snapshot);
  const code = record.code ? record : codeFor(snapshot.graph, wanted, record);
  if (!code || !wanted.includes(code)) return undefined;
  return { do: "take", record: code.id === byDefault ? undefined : record.id };
}

/** The plan, and the record that it is about when there is one. */
export async function makePlan(
  workspace: WithStore,
  snapshot: Snapshot,
  input: PlanInput,
): Promise<{ plan: ResumePlan; stored?: DecodedRecord }> {
  const named = typeof input.record === "string" ? recordsNamed(snapshot.local, input.record) : undefined;
  const records = named?.admitted ?? snapshot.offers.deciding;
  if (records.length > 1) return { plan: severalRecords(records, snapshot.view, !named) };
  if (records.length === 0) {
    if (!named) return { plan: nothingToResume() };
    return { plan: named.refused.length > 0 ? refusedRecord(named.refused[0]) : unknownRecord() };
  }
  const admission = await workspace.store.admitAgain(snapshot.local, records[0].id);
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
  const [source, policy] = await Promise.all([sourceFacts(workspace, stored.record.source), readPolicy(workspace)]);
  const hasUnlisted = snapshot.lines.byId.get(records[0].line)!.untrusted.length > 0;
  const plan = decidePlan({
    stored,
    standpoint: snapshot,
    source,
    newerListOn: hasUnlisted ? await remoteWithNewerList(workspace, workspace.declarations.authority) : undefined,
    take: takeAdvice(workspace, snapshot, records[0]),
    isNamed: named !== undefined,
    acceptsSource: input.accept_source ?? false,
    hasActiveTask: isActive(taskIfReadable(workspace, workspace.terminal.notice)),
    staleMinutes: policy.staleMinutes,
    now: workspace.now(),
  });
  return { plan, stored };
}

/** The plan for `continuity plan`, which must write nothing, not even the cache. */
export async function planOnly(opened: Workspace, input: PlanInput): Promise<ResumePlan> {
  const workspace = await openStore(opened, { keepsCache: false });
  return (await makePlan(workspace, await readSnapshot(workspace), input)).plan;
}
