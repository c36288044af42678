// What a session's start does with hands-off on, while its hook waits: fetch, resume, and take the code.
import { asFailure } from "../../core/failure.ts";
import { type Arrival, chooseCandidate } from "../../core/plan/auto-resume.ts";
import { mayTakeUnasked } from "../../core/plan/auto-take.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { isOwnDevice } from "../../core/trust.ts";
import { takesCode } from "../../host/settings/personal.ts";
import { refreshHead } from "../../workspace/open.ts";
import { isAnyoneAtWork } from "../../workspace/state/activity.ts";
import { type ArrivalProgress, readProgress, writeProgress } from "../../workspace/state/arrival.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import { writtenAt } from "../../workspace/state/notes.ts";
import { resolveNotes } from "../../workspace/state/resolution.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { keysOnDefaultBranch } from "../../workspace/trust/current.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { resumeRecord } from "../arrive/resume.ts";
import { syncFactsOf } from "../briefing/briefing.ts";
import { judgeOf } from "../offers/offers.ts";
import type { Synced } from "../sync/results.ts";
import { synchronise } from "../sync/sync.ts";

async function candidateIn(workspace: WithStore, snapshot: Snapshot): Promise<ReturnType<typeof chooseCandidate>> {
  if (snapshot.offers.deciding.length === 0) return undefined;
  const authored = resolveNotes(workspace, "handover", undefined)?.authored;
  const { unpublished } = syncFactsOf(workspace, authored, snapshot.state);
  return chooseCandidate({
    ...snapshot,
    listed: await keysOnDefaultBranch(workspace, workspace.declarations.authority),
    unpublishedAt: unpublished ? writtenAt(authored!) : undefined,
  });
}

async function isToBeTaken(workspace: WithStore, snapshot: Snapshot, record: RecordSummary): Promise<boolean> {
  if (!takesCode(workspace.config)) return false;
  const { judge, workOf } = judgeOf(workspace, snapshot);
  const work = workOf(record);
  const { held, replaced } = readCheckoutCode(workspace);
  const source = snapshot.graph.records.get(work.code?.record ?? record.id)!;
  return mayTakeUnasked({
    ...await judge.see(work),
    standing: await judge.standingOf(work),
    isOwn: [record, source].every(({ key }) => isOwnDevice(snapshot.trust, key)),
    hasHadCode: [...held, ...replaced].some((one) => one.record === source.id && one.how !== "taking" && !one.parked),
  });
}

const MOST_NAMED = 12;

/** `isOvertaken` says that the code was gone, as when its device has just replaced it. */
type Attempt = Arrival & { isOvertaken?: boolean };

async function take(workspace: WithStore, record: string, remote?: string): Promise<Attempt> {
  const isBusy = (): boolean => isAnyoneAtWork(workspace);
  if (isBusy()) return { is_busy: true };
  const { head } = workspace;
  workspace.git.stopRunningHooks();
  const { takeAndResume } = await import("../arrive/take.ts");
  const { code, resumed } = await takeAndResume(workspace, { record, syncedWith: remote, isBusy });
  const { outcome, device = "", changed = [], backups = [], refusal } = code ?? {};
  const moved_to = workspace.head === head ? undefined : workspace.head;
  const taken = { device, changed: changed.slice(0, MOST_NAMED), changed_total: changed.length, moved_to, backups };
  return {
    resumed: resumed || outcome === "taken" ? record : undefined,
    taken: outcome === "taken" && (changed.length > 0 || moved_to) ? taken : undefined,
    is_busy: refusal?.code === "code_busy" && isBusy() || undefined,
    isOvertaken: refusal?.code === "code_missing",
  };
}

/** Undefined when it is to be tried again after another fetch. */
async function resumeUnasked(
  workspace: WithStore,
  remote: string | undefined,
  mayRetry: boolean,
): Promise<Arrival | undefined> {
  const snapshot = await readSnapshot(workspace);
  const { position, graph } = snapshot;
  const candidate = await candidateIn(workspace, snapshot);
  // Words that an earlier start resumed may still be waiting for their code, and so may a branch that a take has left.
  const isParked = readCheckoutCode(workspace).replaced.some((one) => one.parked && one.record === position?.record);
  const atHand = position && (position.via === "resumed" || isParked) ? graph.records.get(position.record) : undefined;
  const record = candidate && candidate.record.branch === workspace.branch
    ? !candidate.why && candidate.record
    : atHand;
  const { isOvertaken, ...arrival }: Attempt = record && await isToBeTaken(workspace, snapshot, record)
    ? await take(workspace, record.id, remote)
    : {};
  if (isOvertaken && mayRetry) return undefined;
  if (!candidate) return arrival;

  const { record: { id }, why } = candidate;
  const isResumed = arrival.resumed === id || !why && (await resumeRecord(workspace, { record: id })).resumed;
  if (!isResumed) return { ...arrival, held: { record: id, why } };
  // The newest of this person's work may be on another branch.
  const next = await candidateIn(workspace, await readSnapshot(workspace));
  const held = next && next.record.branch !== workspace.branch ? { record: next.record.id, why: next.why } : undefined;
  return { ...arrival, resumed: id, held };
}

/** Tells the hook that waits that nothing is coming, since the remote is not to be asked for now. */
export function skipArrival(workspace: Workspace): void {
  const { round, last_resumed } = readProgress(workspace);
  writeProgress(workspace, {
    round: round + 1,
    stage: "done",
    last_resumed,
    arrival: { unreachable: ownIfKnown(workspace) },
  });
}

/**
 * Saves its progress for the hook that waits. It sends nothing, since a push may take minutes. The caller holds the
 * `auto-sync` lock.
 */
export async function arriveUnasked(workspace: Workspace, remote?: string): Promise<Synced> {
  const before = readProgress(workspace);
  const report = (stage: ArrivalProgress["stage"], arrival: Arrival = {}): void =>
    writeProgress(workspace, {
      round: before.round + 1,
      stage,
      last_resumed: arrival.resumed ?? before.last_resumed,
      arrival,
    });
  report("fetching");
  workspace.isArriving = true;
  try {
    for (let mayRetry = true;; mayRetry = false) {
      const synced = await synchronise(workspace, { remote, onlyReads: "all", onAnswer: () => report("listed") });
      report("fetched");
      // HEAD may have moved while the remote was answering.
      await refreshHead(workspace);
      const arrival = await resumeUnasked(await openStore(workspace), synced.remote, mayRetry);
      if (!arrival) continue;
      report("done", { ...arrival, unreachable: synced.action === "unreachable" ? synced.remote : undefined });
      return synced;
    }
  } catch (error) {
    report("done", { failure: asFailure(error).message });
    throw error;
  } finally {
    workspace.isArriving = false;
  }
}
