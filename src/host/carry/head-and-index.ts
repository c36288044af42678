// What a take does to a checkout besides its files: it locks the index, and moves a branch and HEAD. It uses plumbing,
// which runs no hook and leaves the files alone.
import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { createFile, readText } from "../files.ts";
import type { GitConfig } from "../git/config.ts";
import { FLUSHED, NO_HOOKS } from "../git/git.ts";
import { forgetRefs } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { clearStrandedLock } from "../store/refs.ts";

/** A take holds git's own lock on the index. This text in it tells a stranded lock from that of a running git. */
const LOCK_TEXT = "majordomus arrive --take holds this lock. If it was stopped, run it again.\n";

/** The path of the index's lock, if a take made it. */
export function ownIndexLock(gitDirectory: string): string | undefined {
  const lock = join(gitDirectory, "index.lock");
  return readText(lock) === LOCK_TEXT ? lock : undefined;
}

/** Removes the index lock that a killed take left. The caller holds the `continuity` lock, so no take is running. */
export function clearOwnLock(gitDirectory: string): void {
  const lock = ownIndexLock(gitDirectory);
  if (lock) rmSync(lock);
}

/** Runs `work` while no git command can change the index. Undefined when one already is. */
export async function withIndexLocked<T>(gitDirectory: string, work: () => Promise<T>): Promise<T | undefined> {
  const lock = join(gitDirectory, "index.lock");
  if (!createFile(lock, LOCK_TEXT, 0o644)) return undefined;
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
  }
}

const REASON = "majordomus arrive --take";

/**
 * For after a take that was killed, when git may have died with a ref locked. A lock for any other move is not ours.
 */
export async function clearHeadLocks(
  repository: Repository,
  gitDirectory: string,
  branch: string | undefined,
  commit: string | undefined,
): Promise<void> {
  const head = relative(repository.commonDirectory, `${gitDirectory}/HEAD`);
  for (const ref of [head, ...branch ? [`refs/heads/${branch}`] : []]) {
    const moveTo = readText(join(repository.commonDirectory, `${ref}.lock`))?.trim();
    if (["", commit, `ref: refs/heads/${branch}`].includes(moveTo)) await clearStrandedLock(repository, ref);
  }
}

/** Fails when the branch is no longer at `from`. */
export async function moveBranch(
  { git }: Repository,
  branch: string,
  from: string | undefined,
  to: string | undefined,
): Promise<void> {
  if (to && to !== from) {
    await git.text([...NO_HOOKS, ...FLUSHED, "update-ref", "-m", REASON, `refs/heads/${branch}`, to, from ?? ""]);
    forgetRefs(git);
  }
}

/** With no branch, detaches at `head`. The log gets git's own words, by which `git switch -` finds the way back. */
export async function switchHead(
  repository: Repository,
  branch: string | undefined,
  head: string | undefined,
): Promise<void> {
  if (branch === repository.branch && (branch !== undefined || head === repository.head)) return;
  const log = ["-m", `checkout: moving from ${repository.branch ?? repository.head} to ${branch ?? head}`];
  const move = branch
    ? ["symbolic-ref", ...log, "HEAD", `refs/heads/${branch}`]
    : ["update-ref", "--no-deref", ...log, "HEAD", head!];
  await repository.git.text([...NO_HOOKS, ...FLUSHED, ...move]);
}

/** Gives a branch with no upstream the remote's branch of its name, if there is one, as `git switch` would. */
export async function followRemote(
  { git }: Repository,
  config: GitConfig,
  branch: string,
  remote: string,
): Promise<void> {
  if (config.get(`branch.${branch}.remote`) !== undefined) return;
  await git.attempt([...NO_HOOKS, "branch", `--set-upstream-to=refs/remotes/${remote}/${branch}`, "--", branch]);
}
