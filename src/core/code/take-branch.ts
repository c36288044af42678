// Decides whether this checkout's HEAD can go to where the other machine stood without a commit being lost.

export interface BranchState {
  /** A merge, rebase or the like that has stopped here. */
  unfinished?: string;
  /** Git would not make a branch of that name. */
  isMisnamed: boolean;
  /** The folder of another worktree that has the branch checked out. */
  worktree?: string;
  /** What this clone's branch of that name is to the arriving commit. */
  tip: "none" | "behind" | "ahead" | "diverged";
  /** HEAD is detached, with commits that nothing else holds. */
  strandsCommits: boolean;
}

export type BranchObstacle = "unfinished" | "misnamed" | "other_worktree" | "ahead" | "diverged" | "detached";

export function branchObstacle(branchState: BranchState): BranchObstacle | undefined {
  if (branchState.isMisnamed) return "misnamed";
  if (branchState.worktree !== undefined) return "other_worktree";
  if (branchState.unfinished !== undefined) return "unfinished";
  if (branchState.tip === "ahead" || branchState.tip === "diverged") return branchState.tip;
  return branchState.strandsCommits ? "detached" : undefined;
}
