// One round of automatic sync: fetch, resume at a hands-off start, save what is new, and push. All that it sends is
// encrypted. Nothing is saved while the remote is out of reach, since the work may have gone on there.
import { stillRefused } from "../../core/autosave/refusal.ts";
import { isHandsOff } from "../../host/settings/personal.ts";
import { refreshHead } from "../../workspace/open.ts";
import { noteVisit } from "../../workspace/state/activity.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot } from "../../workspace/store/snapshot.ts";
import { logWithdrawnSaves } from "../../workspace/trust/withdrawn-words.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { ownSaves } from "../leave/place-in-series.ts";
import { withoutAutoSync } from "../sync/one-at-a-time.ts";
import { hasFailed } from "../sync/results.ts";
import { keepInStore } from "../sync/saves.ts";
import { synchronise } from "../sync/sync.ts";
import { announceClose } from "./announce-close.ts";
import { arriveUnasked } from "./arrival.ts";
import { uninterrupted } from "./interrupted-branch.ts";
import { followNewBranch, saveLeftBranches } from "./other-branches.ts";
import { saveBranch, type SaveOutcome } from "./save.ts";

export interface Round {
  outcome: SaveOutcome;
  /** The remote has all that can go. If not, the round is to be tried again. */
  isSettled: boolean;
  /** The remote takes no saves, so a change of files alone is not worth a round. */
  takesOnlyWords?: boolean;
}

/** A merge ends work as `done` does. Without its last save, the record before that would be offered again. */
async function keepMerged(workspace: WithStore): Promise<void> {
  const snapshot = await readSnapshot(workspace);
  await keepInStore(
    workspace,
    snapshot.local,
    [...ownSaves(workspace, snapshot)].filter((id) => snapshot.merged?.has(id)),
  );
}

async function saveAll(checkout: WithStore): Promise<SaveOutcome> {
  // HEAD may have moved while the remote was answering.
  await refreshHead(checkout);
  const workspace = await uninterrupted(checkout);
  noteVisit(workspace);
  logWithdrawnSaves(workspace, workspace.withdrawn);
  await followNewBranch(workspace);
  const now = workspace.now();
  const outcome = await saveBranch(workspace);
  const others = await saveLeftBranches(workspace, now);
  await keepMerged(workspace);
  return outcome === "nothing_new" && others.includes("published") ? "published" : outcome;
}

async function catchUp(workspace: Workspace, isArrival: boolean): Promise<Round> {
  noteVisit(workspace);
  if (isArrival && isHandsOff(workspace.config) && hasFailed(await arriveUnasked(workspace))) {
    return { outcome: "kept_local", isSettled: false };
  }
  let outcome = "kept_local" as SaveOutcome;
  const synced = await synchronise(workspace, {
    sender: "automatic",
    async meanwhile(link) {
      if (link) outcome = await saveAll(await openStore(workspace));
    },
  });
  if (hasFailed(synced)) return { outcome, isSettled: false };
  if (synced.remote !== undefined) await announceClose(await openStore(workspace), synced.remote);
  const refused = stillRefused(readContinuity(workspace.state).host_refusal, workspace.now());
  return { outcome, isSettled: true, takesOnlyWords: refused === "saves" };
}

/** An arrival is a session's start with hands-off on, the only round that resumes. */
export const runRound = (workspace: Workspace, { isArrival = false } = {}): Promise<Round> =>
  withoutAutoSync(workspace, () => catchUp(workspace, isArrival));
