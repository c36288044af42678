import type { Git } from "./git.ts";

/** By branch, the folder of the worktree that has it checked out. One whose folder is gone is left out. */
export async function worktreesByBranch(git: Git): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const worktree of (await git.text(["worktree", "list", "--porcelain", "-z"])).split("\0\0")) {
    const value = (label: string): string | undefined =>
      worktree.split("\0").find((row) => row.startsWith(label))?.slice(label.length);
    const branch = value("branch refs/heads/");
    if (branch && value("prunable") === undefined) found.set(branch, value("worktree ")!);
  }
  return found;
}
