// Decides whether a record's work has ended because its branch was merged and deleted. In any doubt it has not.
import type { RecordSummary } from "../record/summary.ts";

/** How the default branch came to hold a record's commit. */
export type Landing =
  /** By a merge commit or a squash. `beforeRecord` says that this was before the record was published. */
  | { by: "merge"; beforeRecord: boolean }
  /** The commit is on the default branch's own line, after a fast-forward or because the branch never had a commit. */
  | { by: "fast_forward" }
  | { by: "nothing" };

export interface BranchFate {
  /** A remote has the branch, as far as this clone knows. */
  isOnRemote: boolean;
  isLocal: boolean;
  /** A sync saw the branch on a remote, and a later one found it gone. */
  wasDeleted: boolean;
}

export const isGone = ({ isOnRemote, isLocal, wasDeleted }: BranchFate): boolean =>
  !isOnRemote && (wasDeleted || !isLocal);

/** Edits that were uncommitted after the merge are new work, which the merge cannot have held. */
export function hasEnded({ dirty }: Pick<RecordSummary, "dirty">, fate: BranchFate, landing: Landing): boolean {
  if (!isGone(fate) || landing.by === "nothing") return false;
  return landing.by === "merge" ? !(dirty && landing.beforeRecord) : fate.wasDeleted && !dirty;
}
