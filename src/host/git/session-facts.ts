// What git knows of the places and times of an agent's session.
import { resolve } from "node:path";
import type { Git } from "./git.ts";

/** The commit that `head` was at just before `time`, going by the commits' dates. */
export async function commitBefore(git: Git, head: string, time: Date): Promise<string | undefined> {
  // Git counts in seconds, and a commit of the same second may be later.
  const before = `--before=@${Math.floor(time.getTime() / 1000) - 1}`;
  return await git.optional(["rev-list", "-1", "--first-parent", before, head, "--"]) || undefined;
}

/** The folder of each worktree, whether or not it is on a branch. */
export async function worktreeFolders(git: Git): Promise<string[]> {
  const rows = (await git.text(["worktree", "list", "--porcelain", "-z"])).split("\0");
  return rows.flatMap((row) => /^worktree (.+)/s.exec(row)?.[1] ?? []).map((path) => resolve(path));
}
