// Moves a branch and HEAD with plumbing, which runs no hook and leaves the files alone.
import { join, relative } from "node:path";
import type { Checkout } from "../checkout.ts";
import { readText } from "../files.ts";
import type { GitConfig } from "../git/config.ts";
import { NO_HOOKS } from "../store/code-refs.ts";
import { clearStrandedLock, FLUSHED } from "../store/refs.ts";

const REASON = "majordomus arrive --take";

/** For after a take that was killed, when git may have died with a ref locked. A lock for any other move is not ours. */
export async function clearHeadLocks(
  checkout: Checkout,
  gitDirectory: string,
  branch: string | undefined,
  commit: string | undefined,
): Promise<void> {
  const head = relative(checkout.commonDirectory, `${gitDirectory}/HEAD`);
  for (const ref of [head, ...branch ? [`refs/heads/${branch}`] : []]) {
    const moveTo = readText(join(checkout.commonDirectory, `${ref}.lock`))?.trim();
    if (["", commit, `ref: refs/heads/${branch}`].includes(moveTo)) await clearStrandedLock(checkout, ref);
  }
}

/** Fails when the branch is no longer at `from`. */
export async function moveBranch(
  { git }: Checkout,
  branch: string,
  from: string | undefined,
  to: string | undefined,
): Promise<void> {
  if (to && to !== from) {
    await git.text([...NO_HOOKS, ...FLUSHED, "update-ref", "-m", REASON, `refs/heads/${branch}`, to, from ?? ""]);
  }
}

/** With no branch, detaches at `head`. The log gets git's own words, by which `git switch -` finds the way back. */
export async function switchHead(
  checkout: Checkout,
  branch: string | undefined,
  head: string | undefined,
): Promise<void> {
  if (branch === checkout.branch && (branch !== undefined || head === checkout.head)) return;
  const log = ["-m", `checkout: moving from ${checkout.branch ?? checkout.head} to ${branch ?? head}`];
  const move = branch
    ? ["symbolic-ref", ...log, "HEAD", `refs/heads/${branch}`]
    : ["update-ref", "--no-deref", ...log, "HEAD", head!];
  await checkout.git.text([...NO_HOOKS, ...FLUSHED, ...move]);
}

/** Gives a branch with no upstream the remote's branch of its name, if there is one, as `git switch` would. */
export async function followRemote(
  { git }: Checkout,
  config: GitConfig,
  branch: string,
  remote: string,
): Promise<void> {
  if (config.get(`branch.${branch}.remote`) !== undefined) return;
  await git.attempt([...NO_HOOKS, "branch", `--set-upstream-to=refs/remotes/${remote}/${branch}`, "--", branch]);
}
