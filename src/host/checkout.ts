import { existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { Failure } from "../core/failure.ts";
import { nameToday, type Rename, renamesTo } from "../core/notes/renames.ts";
import { readRenames } from "./git/branches.ts";
import { WorkingChanges } from "./git/changes.ts";
import { LargeFiles } from "./git/large-files.ts";
import { type Place, readPlace, type Repository } from "./git/repository.ts";
import type { Variables } from "./git/variables.ts";
import { stoppedRebase } from "./git/worktrees.ts";
import { StateDirectory } from "./state/directory.ts";

/** How state files spell a missing branch and a missing commit. */
export const DETACHED = "DETACHED";
export const NO_COMMIT = "NONE";

/** A working tree, where its HEAD was when the command began, and its local state. */
export interface Checkout extends Repository, Place {
  top: string;
  state: StateDirectory;
  /** While a rebase is stopped, the commit that the branch had before it. `branch` is then the one being rebased. */
  rebasedFrom?: string;
  renames: Rename[];
  /** The uncommitted work as it is when first asked for. */
  changes: WorkingChanges;
}

/** The state in a checkout of this clone, guarded against files that git tracks there. */
export async function stateIn({ git }: Repository, top: string): Promise<StateDirectory> {
  return new StateDirectory(top, (await git.text(["-C", top, "ls-files", "-z", "--", ":(icase).ai"])).split("\0"));
}

/** The branch's present name, then its earlier ones. */
export function namesOfBranch({ branch = DETACHED, renames }: Checkout): string[] {
  return [branch, ...renamesTo(branch, renames).map(({ from }) => from)];
}

/** Whether a line of the ledger was written on this branch, under any of its names. */
export function isOnBranch({ branch = DETACHED, renames }: Checkout, entry: { branch?: string; ts?: string }): boolean {
  return entry.branch !== undefined && nameToday(entry.branch, entry.ts, renames) === branch;
}

export async function openCheckout(repository: Repository, isHurried: boolean): Promise<Checkout> {
  const { git, top } = repository;
  if (top === undefined) {
    const message = "This command needs a working tree, and there is none here. Go to a checkout, or pass --repo DIR.";
    throw new Failure("missing", "no_working_tree", message);
  }
  const [found, state] = await Promise.all([repository.opened ?? readPlace(git), stateIn(repository, top)]);
  const place = found.branch === undefined ? { ...found, ...stoppedRebase(top) } : found;
  const renames = place.branch === undefined ? [] : await readRenames(repository, top, place.branch);
  const changes = new WorkingChanges(git, new LargeFiles({ ...repository, top, head: place.head }, isHurried));
  return { ...repository, ...place, top, state, renames, changes };
}

/** The checkout's folder, and the name that the user's shell has for it when that leads through a link. */
export function namesOfTop({ top }: Checkout, { PWD }: Variables): string[] {
  for (let folder = PWD; folder && folder !== dirname(folder); folder = dirname(folder)) {
    if (folder !== top && existsSync(folder) && realpathSync(folder) === top) return [top, folder];
  }
  return [top];
}
