// The background's part of a hands-off start: fetch, resume what may be resumed unasked, and leave word for the hook.
import { asFailure } from "../../core/failure.ts";
import { type Arrival, chooseCandidate, holdBack } from "../../core/plan/auto-resume.ts";
import { refreshHead } from "../../workspace/open.ts";
import { type ArrivalProgress, readProgress, writeProgress } from "../../workspace/state/arrival.ts";
import { writtenAt } from "../../workspace/state/notes.ts";
import { resolveNotes } from "../../workspace/state/resolution.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot } from "../../workspace/store/snapshot.ts";
import { keysOnDefaultBranch } from "../../workspace/trust/current.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { makePlan } from "../arrive/plan.ts";
import { resumeRecord } from "../arrive/resume.ts";
import { travelOf } from "../briefing/briefing.ts";
import type { Synced } from "../sync/results.ts";
import { synchronise } from "../sync/sync.ts";

async function resumeUnasked(workspace: WithStore): Promise<Arrival> {
  const snapshot = await readSnapshot(workspace);
  if (snapshot.offers.deciding.length === 0) return {};
  const authored = resolveNotes(workspace, "handover", undefined)?.authored;
  const { unpublished } = travelOf(workspace, workspace.now(), authored, snapshot.state);
  const candidate = chooseCandidate({
    ...snapshot,
    listed: await keysOnDefaultBranch(workspace, workspace.declarations.authority),
    unpublishedAt: unpublished ? writtenAt(authored!) : undefined,
  });
  if (!candidate) return {};
  const input = { record: candidate.record.id };
  if (candidate.why) return { held: holdBack(candidate, (await makePlan(workspace, snapshot, input)).plan) };
  const { resumed, plan } = await resumeRecord(workspace, input);
  return resumed ? { resumed: input.record } : { held: holdBack(candidate, plan) };
}

/** It sends nothing, since a push may take minutes and a session is waiting. The caller holds the `auto-sync` lock. */
export async function fetchAndResume(workspace: Workspace): Promise<Synced> {
  const before = readProgress(workspace);
  const report = (stage: ArrivalProgress["stage"], arrival: Arrival = {}): void =>
    writeProgress(workspace, {
      round: before.round + 1,
      stage,
      last_resumed: arrival.resumed ?? before.last_resumed,
      arrival,
    });
  report("fetching");
  try {
    const synced = await synchronise(workspace, { onlyReads: "all" });
    report("fetched");
    // HEAD may have moved while the remote was answering.
    await refreshHead(workspace);
    const arrival = await resumeUnasked(await openStore(workspace));
    report("done", { ...arrival, unreachable: synced.action === "unreachable" ? synced.remote : undefined });
    return synced;
  } catch (error) {
    report("done", { failure: asFailure(error).message });
    throw error;
  }
}
