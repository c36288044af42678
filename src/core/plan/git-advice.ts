// The git steps that bring a checkout to a record's commit.
import type { Advice } from "../advice.ts";
import type { Source } from "../record/format.ts";

/** How this clone has the record's branch. */
export interface BranchFacts {
  isLocal: boolean;
  /** `git switch` would make it from the remote's branch of that name, with no doubt about which. */
  isGuessed: boolean;
  /** The remote's fetch settings leave it out, as in a single-branch clone. */
  isUnmapped: boolean;
  /** Its upstream is the remote's branch of the same name, or would be. */
  tracksItself: boolean;
  /** It is known to be behind the record's commit. */
  isBehind: boolean;
  /** The folder of another worktree that has it checked out. */
  worktree?: string;
}

export function fetchBranch({ branch }: Source, { isUnmapped }: BranchFacts, remote?: string): Advice {
  return { do: "fetch", remote, branch: isUnmapped && remote ? branch : undefined };
}

/** A pull fails on a branch with no upstream, and may not bring the commit on one that follows another branch. */
export const fastForward = ({ head }: Source, { tracksItself }: BranchFacts): Advice =>
  tracksItself ? { do: "pull" } : { do: "merge", commit: head! };

/** For a checkout that is on another branch. */
export function switchBranch(origin: Source, facts: BranchFacts): Advice[] {
  const { isLocal, isGuessed, isBehind, worktree } = facts;
  const branch = origin.branch!;
  if (!isLocal && !isGuessed) return [{ do: "switch", branch, create_at: origin.head }];
  const going: Advice = worktree ? { do: "cd", folder: worktree } : { do: "switch", branch };
  return isBehind ? [going, fastForward(origin, facts)] : [going];
}
