// Brings the checkout to a state that has been fetched and checked: gather, decide, and only then act.
import { afterTaking, type HeldCode } from "../../core/code/lifetime.ts";
import { shownPath } from "../../core/code/paths.ts";
import type { Obstacle } from "../../core/code/refusals.ts";
import { branchObstacle } from "../../core/code/take-branch.ts";
import { decideFiles } from "../../core/code/take-files.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { CodeTaken } from "../../core/results/code.ts";
import { DETACHED } from "../../host/checkout.ts";
import { Drafts } from "../../host/code/apply.ts";
import {
  clearHeadLocks,
  clearOwnLock,
  followRemote,
  moveBranch,
  switchHead,
  withIndexLocked,
} from "../../host/code/head-and-index.ts";
import { inspectBranch, inspectFiles } from "../../host/code/inspect.ts";
import { realPath } from "../../host/files.ts";
import { readPlace } from "../../host/git/repository.ts";
import { readStatus } from "../../host/git/status.ts";
import { changeCodeNotes, readCodeNotes } from "../../host/state/code.ts";
import { backupRef, heldRef, setRefs } from "../../host/store/code-refs.ts";
import { codeRemote } from "../../host/store/destination.ts";
import type { Clone } from "../clone/open-clone.ts";
import type { Fetched } from "./fetch-code.ts";
import { heldState, releaseHeld } from "./held.ts";

export type Brought = Pick<CodeTaken, "backups" | "kept" | "saved_meanwhile">;

/** `continued` are the records whose code went into `theirs`. The caller holds the `continuity` lock. */
export async function bringCheckout(
  clone: Clone,
  record: RecordSummary,
  { state: theirs, payload }: Fetched,
  continued: ReadonlySet<string>,
): Promise<Brought | Obstacle> {
  const { env, config } = clone;
  const checkout = await env.checkout();
  const { git } = checkout;
  const { id, branch } = record;
  const { branchState, gitDirectory, tip, files } = await inspectBranch(checkout, branch, theirs.head);
  clearOwnLock(gitDirectory);
  const obstacle = branchObstacle(branchState);
  if (obstacle) return { is: obstacle, branchState, files };

  const notes = readCodeNotes(checkout.state).held;
  const wasCutShort = notes.some(({ how }) => how === "taking");
  const earlier = notes.filter(({ record }) => continued.has(record) && record !== id);
  const states = await Promise.all(earlier.map((one) => heldState(clone, one)));
  const held = states.filter((state) => state !== undefined);

  const outcome = await withIndexLocked(gitDirectory, async (): Promise<Brought | Obstacle> => {
    const [{ head, changes }, place] = await Promise.all([readStatus(git, "dirty"), readPlace(git)]);
    if (head !== checkout.head || place.branch !== checkout.branch) return { is: "busy" };
    const facts = await inspectFiles(checkout, config, { theirs, held, changes });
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
    const drafts = new Drafts(checkout, gitDirectory, steps, facts.stamps);
    try {
      await drafts.prepare();
      const replaced = steps.replacesHeld || wasCutShort ? earlier.filter((_, at) => states[at]) : [];
      const backups = new Map(replaced.map(({ record, state }) => [backupRef(record), state]));
      await setRefs(checkout, [...backups, ...new Map(payload ? [[heldRef(id), payload]] : [])]);
      if (wasCutShort) await clearHeadLocks(checkout, gitDirectory, branch, theirs.head);
      if (!drafts.isCurrent()) return { is: "busy" };
      if (!notes.some(({ record, how }) => record === id && how === "taking")) {
        const taking: HeldCode = { record: id, branch: branch ?? DETACHED, state: theirs.work, how: "taking" };
        changeCodeNotes(checkout.state, ({ held }) => ({ held: [...held, taking] }));
      }
      // Another branch moves before the files, so that a failure to move it changes nothing. This one moves after them.
      const isOther = branch !== checkout.branch;
      if (branch && isOther) await moveBranch(checkout, branch, tip, theirs.head);
      const saved = (await drafts.place(realPath(env.directory))).map(shownPath);
      // What arrived for those files is in no checkout, and the next record will end it on the remote.
      const saved_meanwhile = saved.length > 0 ? { files: saved, ref: backupRef(id) } : undefined;
      if (saved_meanwhile) await setRefs(checkout, [[saved_meanwhile.ref, theirs.work]]);
      if (branch && !isOther) await moveBranch(checkout, branch, tip, theirs.head);
      const remote = codeRemote(config, branch);
      if (branch && isOther && remote) await followRemote(checkout, config, branch, remote);
      await switchHead(checkout, branch, theirs.head);
      return { backups: [...backups.keys()], kept: steps.kept.map(shownPath), saved_meanwhile };
    } finally {
      drafts.discard();
    }
  });
  if (!outcome || "is" in outcome) return outcome ?? { is: "index_locked" };
  // Code that a record does not carry cannot be said to have been taken.
  await releaseHeld(checkout, (one) => one.record === id ? !record.code : continued.has(one.record));
  changeCodeNotes(checkout.state, ({ held, dismissed }) => ({
    held: afterTaking(held, id),
    dismissed: dismissed.filter((one) => one !== id),
  }));
  return outcome;
}
