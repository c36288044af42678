// On opening a workspace, brings into the clone's home all state that lies elsewhere, or in an earlier release's form.
import { join } from "node:path";
import { asFailure } from "../../core/failure.ts";
import { isStoreReadOnly } from "../../host/environment.ts";
import { exists, listFolder, removeAll, rename, writing } from "../../host/files.ts";
import { noteIfMoved, otherCheckouts } from "../../host/git/worktrees.ts";
import { SharedState, STATE, StateDirectory, stateOfCheckout } from "../../host/state-directory.ts";
import type { Workspace } from "../workspace.ts";
import { hasEarlierSessions, upgradeSessions } from "./agent-sessions.ts";
import { linkedWorktreeId, recordMainCheckout } from "./home.ts";
import { moveStateIn, sharedFilesIn } from "./move-in.ts";

/** Earlier releases kept a copy of each linked worktree's work here, by branch, in case the worktree was removed. */
const KEPT_COPIES = "branches";

/** What earlier releases kept beside the files that cannot be worked out again. */
const EARLIER_CACHES = ["verdicts", "opened", "roots", "landings", "large-files", "remote-settings", "remote-heads"];

/** False when there was nothing to move, or the move failed. A command must still run then, so it only warns. */
async function moveIn(
  workspace: Workspace,
  home: StateDirectory,
  from: StateDirectory,
  checkout: string,
): Promise<boolean> {
  try {
    await moveStateIn({ from, home, checkout });
    return true;
  } catch (error) {
    const cause = `The work saved in ${join(from.top, STATE)} could not be moved to ${
      join(home.top, STATE)
    }, and stays.`;
    workspace.terminal.notice(`warning: ${cause} ${asFailure(error).message}`);
    return false;
  }
}

/** Whether anything was moved. */
async function moveInOwn(workspace: Workspace): Promise<boolean> {
  const { state, checkoutState, worktreeId } = workspace;
  if (!(state instanceof SharedState) || sharedFilesIn(checkoutState).length === 0) return false;
  const isMoved = state.canWriteHome() && await moveIn(workspace, state.home, checkoutState, worktreeId!);
  if (sharedFilesIn(checkoutState).length > 0) state.saveApart();
  return isMoved;
}

/** The worktrees come before the copies, since they hold all their notes and a copy only the last few. */
async function moveInOthers(workspace: Workspace, home: StateDirectory): Promise<boolean> {
  const { git, ownDirectory } = workspace;
  const copies = join(ownDirectory, KEPT_COPIES);
  const sources = new Map<StateDirectory, string>();
  for (const top of await otherCheckouts(workspace)) {
    const id = linkedWorktreeId(top);
    if (id) sources.set(await stateOfCheckout(git, top), id);
  }
  for (const top of [ownDirectory, ...listFolder(copies).map((name) => join(copies, name))]) {
    if (top !== home.top) sources.set(new StateDirectory(top), "removed");
  }
  let isWhole = true;
  for (const [from, checkout] of sources) {
    if (sharedFilesIn(from).length > 0 && !await moveIn(workspace, home, from, checkout)) isWhole = false;
  }
  if (isWhole) removeAll(copies);
  return sources.size > 0;
}

/** Some of them say what a remote requires, which must be known until the next sync too. */
function moveCache({ ownDirectory, cacheDirectory }: Workspace, name: string): void {
  const [from, to] = [join(ownDirectory, name), join(cacheDirectory, name)];
  try {
    writing(to, () => exists(to) ? removeAll(from) : rename(from, to));
  } catch {
    // Another command was first, or git's folder cannot be written. The program can do without a cache.
  }
}

/** Whether any branch's work was moved. Where nothing can be written, as in a sandbox, all is left for later. */
export async function gatherState(workspace: Workspace): Promise<boolean> {
  const { state, ownDirectory, worktreeId } = workspace;
  const home = state instanceof SharedState ? state.home : state;
  const isOwnMoved = await moveInOwn(workspace);
  const inGit = listFolder(ownDirectory);
  const hasOthers = inGit.includes(KEPT_COPIES)
    || home.top !== ownDirectory && sharedFilesIn(new StateDirectory(ownDirectory)).length > 0;
  const caches = EARLIER_CACHES.filter((name) => inGit.includes(name));
  if (worktreeId) noteIfMoved(workspace.top);
  else recordMainCheckout(workspace);
  if (!hasOthers && caches.length === 0 && !hasEarlierSessions(workspace) || isStoreReadOnly(workspace)) {
    return isOwnMoved;
  }
  for (const name of caches) moveCache(workspace, name);
  await upgradeSessions(workspace);
  return hasOthers && await moveInOthers(workspace, home) || isOwnMoved;
}
