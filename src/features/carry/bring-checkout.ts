// Brings the checkout to a state that has been fetched and checked: gather, decide, and only then act.
import type { OwnWork } from "../../core/advice.ts";
import { afterTaking, type HeldCode, sentCode } from "../../core/carry/lifetime.ts";
import { shownPath } from "../../core/carry/limits.ts";
import { branchObstacle } from "../../core/carry/take.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { Drafts } from "../../host/carry/apply.ts";
import { backupRef, keepBackups } from "../../host/carry/backups.ts";
import { inspectBranch, tipOfBranch } from "../../host/carry/branch.ts";
import {
  clearHeadLocks,
  clearOwnLock,
  followRemote,
  moveBranch,
  switchHead,
  withIndexLocked,
} from "../../host/carry/head-and-index.ts";
import { stopMerge } from "../../host/carry/merge.ts";
import { heldRef, setRefs } from "../../host/carry/refs.ts";
import { commitState } from "../../host/carry/state-commit.ts";
import { realPath } from "../../host/files.ts";
import { forgetRefs } from "../../host/git/refs.ts";
import { readPlace } from "../../host/git/repository.ts";
import { readStatus } from "../../host/git/status.ts";
import { gitDirectoryOf } from "../../host/git/worktrees.ts";
import { changeCheckoutCode, readCheckoutCode } from "../../workspace/state/code.ts";
import { codeRemote } from "../../workspace/store/destination.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { detachedKey } from "../../workspace/workspace.ts";
import type { Fetched } from "./fetch.ts";
import { heldState, releaseHeld } from "./held.ts";
import { settleCommits, settleFiles } from "./own-work.ts";
import type { Obstacle } from "./refusals.ts";
import type { CodeTaken } from "./results.ts";

type Brought = Pick<CodeTaken, "head" | "backups" | "kept" | "saved_meanwhile" | "merged">;

export interface Bringing extends Pick<Fetched, "state" | "payload"> {
  record: RecordSummary;
  /** The records whose code went into the state, and the commits of the records before its own. */
  continued: string[];
  earlierHeads: string[];
  ownWork?: OwnWork;
}

/** From here on a take that is cut short counts as unfinished, and the next one completes it. */
function markTaking(workspace: WithStore, { record: { id, branch }, state }: Bringing): void {
  const key = branch ?? detachedKey(workspace.worktreeId);
  const taking: HeldCode = { record: id, branch: key, state: state.work, how: "taking" };
  changeCheckoutCode(workspace, ({ held }) => ({
    held: held.some(({ record, how }) => record === id && how === "taking") ? held : [...held, taking],
  }));
}

async function markTaken(workspace: WithStore, { record: { id, code, dirty }, continued }: Bringing): Promise<void> {
  // A record that left its edits behind has replaced none of those here.
  if (code || !dirty) await releaseHeld(workspace, ({ record }) => record !== id && continued.includes(record));
  changeCheckoutCode(workspace, ({ held, dismissed }) => ({
    // Code that a record does not carry cannot be said to have been taken.
    held: code ? afterTaking(held, id) : held.filter(({ record, how }) => record !== id || how !== "taking"),
    dismissed: dismissed.filter((one) => one !== id),
  }));
}

/** The caller holds the `continuity` lock. */
export async function bringCheckout(workspace: WithStore, bringing: Bringing): Promise<Brought | Obstacle> {
  const { config, git } = workspace;
  const { record, state: theirs, payload, continued, earlierHeads, ownWork } = bringing;
  const { id, branch } = record;
  const gitDirectory = gitDirectoryOf(workspace.top);
  // A take may have waited for a fetch or a lock, and it is about to move a branch.
  forgetRefs(git);
  const [branchState, tip] = await Promise.all([
    inspectBranch(workspace, branch, theirs.head),
    tipOfBranch(workspace, branch),
  ]);
  clearOwnLock(gitDirectory);
  const obstacle = branchObstacle(branchState);
  if (obstacle) return { is: obstacle, branchState };

  const before = readCheckoutCode(workspace);
  const wasCutShort = before.held.some(({ how }) => how === "taking");
  const sent = sentCode(before, continued).filter((one) => one.record !== id);
  const states = await Promise.all(sent.map((one) => heldState(workspace, one)));
  const held = states.filter((state) => state !== undefined);
  const commits = await settleCommits(workspace, { record, theirs, held, earlierHeads, ownWork }, tip);
  if ("is" in commits) return commits;
  const target = commits.merged?.state ?? theirs;
  const isOther = branch !== workspace.branch;

  const outcome = await withIndexLocked(gitDirectory, async (): Promise<Brought | Obstacle> => {
    const [{ head, changes }, place] = await Promise.all([readStatus(git, "dirty"), readPlace(git)]);
    if (head !== workspace.head || place.branch !== workspace.branch) return { is: "busy" };
    const files = await settleFiles(workspace, { theirs: target, held, changes }, ownWork);
    if ("is" in files) return files;
    const { steps, stamps, saved } = files;
    const conflicts = [...new Set([...commits.merged?.conflicts ?? [], ...files.conflicts ?? []])].map(shownPath);
    const drafts = new Drafts(workspace, gitDirectory, workspace.checkoutState.writable("taking"), steps, stamps);
    try {
      await drafts.prepare();
      const keepsSent = steps.replacesHeld || wasCutShort || commits.isReplaced;
      const backups = new Map(
        sent.filter((_, at) => keepsSent && states[at]).map((one) => [backupRef(one.record), one.state]),
      );
      const isTipKept = saved && head === tip || held.some((state) => state.head === tip);
      const ofTip = commits.isReplaced && !isTipKept && (await commitState(git, tip, [], [], [])).state;
      for (const state of [saved, ofTip]) if (state) backups.set(backupRef(state), state);
      // Where two files cannot be merged, only one is placed. The next record will end the other on the remote.
      if (conflicts.length > 0 && record.code) backups.set(backupRef(id), theirs.work);
      await keepBackups(workspace, [...backups], workspace.now());
      if (payload) await setRefs(workspace, [[heldRef(id), payload]]);
      if (wasCutShort) await clearHeadLocks(workspace, gitDirectory, branch, target.head);
      if (!drafts.isCurrent()) return { is: "busy" };
      markTaking(workspace, bringing);
      // Another branch moves before the files, so that a failure to move it changes nothing. This one moves after them.
      if (branch && isOther) await moveBranch(workspace, branch, tip, target.head);
      const late = (await drafts.place(realPath(workspace.directory))).map(shownPath);
      // What arrived for those files is in no checkout.
      const saved_meanwhile = late.length > 0 ? { files: late, ref: backupRef(id) } : undefined;
      if (saved_meanwhile) await keepBackups(workspace, [[saved_meanwhile.ref, theirs.work]], workspace.now());
      if (branch && !isOther) await moveBranch(workspace, branch, tip, target.head);
      const remote = codeRemote(config, branch);
      if (branch && isOther && remote) await followRemote(workspace, config, branch, remote);
      await switchHead(workspace, branch, target.head);
      const merged = commits.merged || files.conflicts
        ? { conflicts, is_stopped: !!commits.merged?.stopped }
        : undefined;
      return {
        head: target.head,
        backups: [...backups.keys()],
        kept: steps.kept.map(shownPath),
        saved_meanwhile,
        merged,
      };
    } finally {
      drafts.discard();
    }
  });
  if (!outcome) return { is: "index_locked" };
  if ("is" in outcome) return outcome;
  if (commits.merged?.stopped) await stopMerge(workspace, gitDirectory, commits.merged.stopped);
  await markTaken(workspace, bringing);
  return outcome;
}
