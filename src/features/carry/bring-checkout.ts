// Brings the checkout to a state that has been fetched and checked: gather, decide, and only then act.
import { afterTaking, type HeldCode } from "../../core/carry/lifetime.ts";
import { shownPath } from "../../core/carry/limits.ts";
import { decideFiles } from "../../core/carry/take-files.ts";
import { branchObstacle } from "../../core/carry/take.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { Drafts } from "../../host/carry/apply.ts";
import {
  clearHeadLocks,
  clearOwnLock,
  followRemote,
  moveBranch,
  switchHead,
  withIndexLocked,
} from "../../host/carry/head-and-index.ts";
import { inspectBranch, inspectFiles } from "../../host/carry/inspect.ts";
import { backupRef, heldRef, setRefs } from "../../host/carry/refs.ts";
import { realPath } from "../../host/files.ts";
import { readPlace } from "../../host/git/repository.ts";
import { readStatus } from "../../host/git/status.ts";
import { changeCheckoutCode, readCheckoutCode } from "../../workspace/state/code.ts";
import { codeRemote } from "../../workspace/store/destination.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { detachedKey } from "../../workspace/workspace.ts";
import type { Fetched } from "./fetch.ts";
import { heldState, releaseHeld } from "./held.ts";
import type { Obstacle } from "./refusals.ts";
import type { CodeTaken } from "./results.ts";

type Brought = Pick<CodeTaken, "backups" | "kept" | "saved_meanwhile">;

/** `continued` are the records whose code went into `theirs`. The caller holds the `continuity` lock. */
export async function bringCheckout(
  workspace: WithStore,
  record: RecordSummary,
  { state: theirs, payload }: Fetched,
  continued: ReadonlySet<string>,
): Promise<Brought | Obstacle> {
  const { config, git } = workspace;
  const { id, branch } = record;
  const { branchState, gitDirectory, tip, files } = await inspectBranch(workspace, branch, theirs.head);
  clearOwnLock(gitDirectory);
  const obstacle = branchObstacle(branchState);
  if (obstacle) return { is: obstacle, branchState, files };

  const heldBefore = readCheckoutCode(workspace).held;
  const wasCutShort = heldBefore.some(({ how }) => how === "taking");
  const earlier = heldBefore.filter(({ record }) => continued.has(record) && record !== id);
  const states = await Promise.all(earlier.map((one) => heldState(workspace, one)));
  const held = states.filter((state) => state !== undefined);

  const outcome = await withIndexLocked(gitDirectory, async (): Promise<Brought | Obstacle> => {
    const [{ head, changes }, place] = await Promise.all([readStatus(git, "dirty"), readPlace(git)]);
    if (head !== workspace.head || place.branch !== workspace.branch) return { is: "busy" };
    const facts = await inspectFiles(workspace, config, { theirs, held, changes });
    const verdict = decideFiles(facts);
    if ("forbidden" in verdict) return { is: "forbidden", files: verdict.forbidden };
    if ("overwritten" in verdict) {
      const listed = new Set(facts.changed);
      return {
        is: "overwritten",
        files: verdict.overwritten,
        ignored: verdict.overwritten.filter((path) => !listed.has(path)),
      };
    }
    const { steps } = verdict;
    const drafts = new Drafts(workspace, gitDirectory, workspace.checkoutState.writable("taking"), steps, facts.stamps);
    try {
      await drafts.prepare();
      const replaced = steps.replacesHeld || wasCutShort ? earlier.filter((_, at) => states[at]) : [];
      const backups = new Map(replaced.map(({ record, state }) => [backupRef(record), state]));
      const refs = [...backups];
      if (payload) refs.push([heldRef(id), payload]);
      await setRefs(workspace, refs);
      if (wasCutShort) await clearHeadLocks(workspace, gitDirectory, branch, theirs.head);
      if (!drafts.isCurrent()) return { is: "busy" };
      if (!heldBefore.some(({ record, how }) => record === id && how === "taking")) {
        const taking: HeldCode = {
          record: id,
          branch: branch ?? detachedKey(workspace.worktreeId),
          state: theirs.work,
          how: "taking",
        };
        changeCheckoutCode(workspace, ({ held }) => ({ held: [...held, taking] }));
      }
      // Another branch moves before the files, so that a failure to move it changes nothing. This one moves after them.
      const isOther = branch !== workspace.branch;
      if (branch && isOther) await moveBranch(workspace, branch, tip, theirs.head);
      const saved = (await drafts.place(realPath(workspace.directory))).map(shownPath);
      // What arrived for those files is in no checkout, and the next record will end it on the remote.
      const saved_meanwhile = saved.length > 0 ? { files: saved, ref: backupRef(id) } : undefined;
      if (saved_meanwhile) await setRefs(workspace, [[saved_meanwhile.ref, theirs.work]]);
      if (branch && !isOther) await moveBranch(workspace, branch, tip, theirs.head);
      const remote = codeRemote(config, branch);
      if (branch && isOther && remote) await followRemote(workspace, config, branch, remote);
      await switchHead(workspace, branch, theirs.head);
      return { backups: [...backups.keys()], kept: steps.kept.map(shownPath), saved_meanwhile };
    } finally {
      drafts.discard();
    }
  });
  if (!outcome) return { is: "index_locked" };
  if ("is" in outcome) return outcome;
  // Code that a record does not carry cannot be said to have been taken.
  await releaseHeld(workspace, (one) => one.record === id ? !record.code : continued.has(one.record));
  changeCheckoutCode(workspace, ({ held, dismissed }) => ({
    held: afterTaking(held, id),
    dismissed: dismissed.filter((one) => one !== id),
  }));
  return outcome;
}
