// The workspace: one clone, opened once for a command. open.ts opens it, and store/open.ts adds its store.
import { dirname } from "node:path";
import type { Divergence } from "../core/briefing/facts.ts";
import { withRelativePaths, withShortHomes } from "../core/handover/local-paths.ts";
import type { Surroundings } from "../core/screening/surroundings.ts";
import { nameToday, type Rename, renamesTo } from "../core/state/branch-renames.ts";
import type { LedgerEntry } from "../core/state/ledger.ts";
import { homeDirectory } from "../host/environment.ts";
import { exists, realPath } from "../host/files.ts";
import { defaultBranchNames } from "../host/git/branches.ts";
import type { WorkingChanges } from "../host/git/changes.ts";
import type { GitConfig } from "../host/git/config.ts";
import { isAncestor, type Repository } from "../host/git/repository.ts";
import type { Invocation } from "../host/invocation.ts";
import type { StateDirectory } from "../host/state-directory.ts";

export interface Workspace extends Invocation, Repository {
  config: GitConfig;
  /** While a rebase is stopped, the commit that the branch had before it. `branch` is then the one being rebased. */
  rebasedFrom?: string;
  /** Set where this stands for a branch that HEAD is not on, with the operation whose edits it leaves out. */
  standIn?: { without?: "rebase" | "bisect" };
  /** Set while the start of a hands-off session waits for this command. */
  isArriving?: boolean;
  renames: Rename[];
  /** When the branch was made, in seconds since 1970, if its reflog still says. */
  branchMade?: number;
  /** The uncommitted work as it is when first asked for. */
  changes: WorkingChanges;
  /** The work of every branch and agent session. All worktrees of the clone share it. */
  state: StateDirectory;
  /** What belongs to this working tree alone, such as its open episodes and the code that it has taken. */
  checkoutState: StateDirectory;
  /** Tells a linked worktree from the clone's others. Absent in the main checkout. */
  worktreeId?: string;
  /** The name under which the state keeps the work at hand: the branch, or a key that begins as `detachedKey`. */
  stateKey: string;
  /** On a detached HEAD, or where Jujutsu may detach it, ties the work to HEAD's commits. Call it when something is written under the key. */
  rememberKey?(): void;
}

/** How state files spell a missing branch and a missing commit. */
export const DETACHED = "DETACHED";
export const NO_COMMIT = "NONE";

/** The key of a worktree's first work on a detached HEAD. No branch can have a colon in its name. */
export const detachedKey = (worktreeId?: string): string => worktreeId ? `${DETACHED}:${worktreeId}` : DETACHED;

/** The work of a branch that was deleted, once a new one of its name was made at the time `replaced`. */
export const deletedKey = (branch: string, replaced: number): string => `${branch}:${replaced}`;

/** The branch that a key of the state names. Undefined for a detached HEAD. */
export function branchOfKey(key: string | undefined): string | undefined {
  const name = key?.split(":")[0];
  return name === DETACHED ? undefined : name;
}

/** A key of the state as results and messages give it, without the id of a worktree. */
export const shownBranch = (key: string): string => branchOfKey(key) ?? DETACHED;

export const isDefaultBranch = (workspace: Workspace, branch: string): boolean =>
  defaultBranchNames(workspace).includes(branch);

/** The branch's present name, then its earlier ones. */
export function namesOfBranch({ stateKey, renames }: Workspace): string[] {
  return [stateKey, ...renamesTo(stateKey, renames).map(({ from }) => from)];
}

/** Whether a line of the ledger was written on this branch, under any of its names. */
export function isOnBranch({ stateKey, renames }: Workspace, entry: LedgerEntry): boolean {
  return entry.branch !== undefined && nameToday(entry.branch, entry.ts, renames) === stateKey;
}

export const isFromThisCheckout = ({ worktreeId }: Workspace, entry: LedgerEntry): boolean =>
  entry.checkout === worktreeId;

/** False for what another worktree did on another branch, which has no bearing on the work at hand. */
export const bearsOnWork = (workspace: Workspace, entry: LedgerEntry): boolean =>
  isFromThisCheckout(workspace, entry) || isOnBranch(workspace, entry);

/** How a place that a state file recorded relates to where the checkout is now. */
export async function divergenceOf(
  { git, stateKey, head: now, rebasedFrom }: Workspace,
  { branch = DETACHED, head = NO_COMMIT }: { branch?: string; head?: string },
): Promise<Divergence> {
  if (branch !== stateKey) return "different_context";
  if (head === (now ?? NO_COMMIT) || head === rebasedFrom) return "exact";
  // Every history grows out of the branch that had no commit yet.
  if (head === NO_COMMIT) return "advanced";
  // Until a rebase ends, the branch still has its old commits.
  const tip = rebasedFrom ?? now;
  const isBehind = tip && /^[0-9a-f]{7,64}$/.test(head) && await isAncestor(git, head, tip);
  return isBehind ? "advanced" : "diverged";
}

/** Who is at work, as state files record it. It never leaves the machine. */
export const ownerOf = ({ variables }: Workspace): string => variables.USER || variables.USERNAME || "unknown";

/** This machine's variables and folders, which screening keeps out of what is published. */
export function surroundingsOf({ variables, top }: Workspace): Surroundings {
  return { variables, paths: [homeDirectory(variables), top] };
}

/** The checkout's folder, and the name that the user's shell has for it when that leads through a link. */
export function namesOfTop({ top, variables: { PWD } }: Workspace): string[] {
  for (let folder = PWD; folder && folder !== dirname(folder); folder = dirname(folder)) {
    if (folder !== top && exists(folder) && realPath(folder) === top) return [top, folder];
  }
  return [top];
}

/** Text from an agent, with paths in the checkout made relative and those in a home folder written as `~/...`. */
export const withPortablePaths = (workspace: Workspace, text: string): string =>
  withShortHomes(withRelativePaths(text, namesOfTop(workspace)), homeDirectory(workspace.variables));
