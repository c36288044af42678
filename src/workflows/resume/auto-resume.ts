// The background's part of a hands-off start: fetch, resume what may be resumed unasked, and leave word for the hook.
import { asFailure } from "../../core/failure.ts";
import { chooseCandidate, holdBack } from "../../core/plan/auto-resume.ts";
import type { Arrival } from "../../core/results/arrival.ts";
import type { Synced } from "../../core/results/sync.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { type Progress, readProgress, writeProgress } from "../../host/state/arrival.ts";
import { writtenAt } from "../../host/state/notes.ts";
import { resolveNotes } from "../../host/state/resolution.ts";
import { keysOnDefaultBranch } from "../../host/trust/current.ts";
import { travelOf } from "../briefing/gather.ts";
import { openClone } from "../clone/open-clone.ts";
import { readSnapshot } from "../clone/snapshot.ts";
import { synchronise } from "../sync/sync.ts";
import { makePlan } from "./make-plan.ts";
import { resumeRecord } from "./resume.ts";

async function resumeUnasked(env: Environment): Promise<Arrival> {
  const [checkout, clone] = await Promise.all([env.checkout(), openClone(env)]);
  const snapshot = await readSnapshot(clone);
  if (snapshot.offers.deciding.length === 0) return {};
  const authored = resolveNotes(checkout, "handover", undefined)?.authored;
  const { unpublished } = travelOf(checkout, env.now(), authored, snapshot.state);
  const candidate = chooseCandidate({
    ...snapshot,
    listed: await keysOnDefaultBranch(checkout, clone.declarations.authority),
    unpublishedAt: unpublished ? writtenAt(authored!) : undefined,
  });
  if (!candidate) return {};
  const input = { record: candidate.record.id };
  if (candidate.why) return { held: holdBack(candidate, (await makePlan(clone, snapshot, input)).plan) };
  const { resumed, plan } = await resumeRecord(env, input);
  return resumed ? { resumed: input.record } : { held: holdBack(candidate, plan) };
}

/** It sends nothing, since a push may take minutes and a session is waiting. The caller holds the `auto-sync` lock. */
export async function fetchAndResume(env: Environment): Promise<Synced> {
  const { state } = await env.checkout();
  const before = readProgress(state);
  const report = (stage: Progress["stage"], arrival: Arrival = {}): void =>
    writeProgress(state, {
      round: before.round + 1,
      stage,
      last_resumed: arrival.resumed ?? before.last_resumed,
      arrival,
    });
  report("fetching");
  try {
    const synced = await synchronise(createEnvironment(env), { onlyReads: "all" });
    report("fetched");
    // HEAD may have moved while the remote was answering.
    const arrival = await resumeUnasked(createEnvironment(env));
    report("done", { ...arrival, unreachable: synced.action === "unreachable" ? synced.remote : undefined });
    return synced;
  } catch (error) {
    report("done", { failure: asFailure(error).message });
    throw error;
  }
}
