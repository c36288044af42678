// Makes a branch's work follow it: to another checkout of the clone, past the removal of a worktree, and to a new name.
//
// Each checkout keeps its own state, so that saving works when `.git` is read-only. On opening, a checkout copies in
// what the others have on its branch. A linked worktree can be removed, so it also keeps a copy in the git directory.
import { join } from "node:path";
import { type Checkout, namesOfBranch, openCheckout, stateIn } from "../checkout.ts";
import type { Repository } from "../git/repository.ts";
import { isLinkedWorktree, otherCheckouts } from "../git/worktrees.ts";
import { copyBranch, newWork } from "./copy-branch.ts";
import { StateDirectory } from "./directory.ts";
import { appendEntry, entriesOfType } from "./ledger.ts";
import { branchKey } from "./notes.ts";
import { renameBranch } from "./rename-branch.ts";

const PATIENCE_MS = 2_000;

function keptCopy({ ownDirectory }: Repository, branch: string): StateDirectory {
  return new StateDirectory(join(ownDirectory, "branches", branchKey(branch)), []);
}

/** Whether anything was copied. `open` gives the source again, once it is known to be worth the check that it makes. */
async function copyIfNew(
  glance: StateDirectory,
  open: () => StateDirectory | Promise<StateDirectory>,
  to: StateDirectory,
  branch: string,
): Promise<boolean> {
  if (newWork(glance, to, branch).length === 0) return false;
  const from = await open();
  return to.locked("branch", async () => {
    const entries = newWork(from, to, branch);
    if (entries.length > 0) await copyBranch(from, to, branch, entries);
    return entries.length > 0;
  }, PATIENCE_MS);
}

/** Whether anything was copied under an earlier name of the branch. */
async function collect(checkout: Checkout): Promise<boolean> {
  const others = await otherCheckouts(checkout);
  let isUnderOldName = false;
  for (const name of namesOfBranch(checkout).reverse()) {
    const kept = keptCopy(checkout, name);
    const copied = [await copyIfNew(kept, () => kept, checkout.state, name)];
    for (const top of others) {
      copied.push(await copyIfNew(new StateDirectory(top, []), () => stateIn(checkout, top), checkout.state, name));
    }
    isUnderOldName ||= name !== checkout.branch && copied.includes(true);
  }
  return isUnderOldName;
}

async function applyRenames(checkout: Checkout, again: boolean): Promise<void> {
  const { state, renames } = checkout;
  if (renames.length === 0 || state.list("").length === 0) return;
  const noted = [...entriesOfType(state, "branch.renamed")];
  for (const rename of renames) {
    const isNoted = noted.some(({ from, to, at }) => from === rename.from && to === rename.to && at === rename.at);
    if (again || !isNoted) await renameBranch(checkout, rename);
    if (!isNoted) appendEntry({ ...checkout, branch: rename.to }, new Date(), { event: "branch.renamed", ...rename });
  }
}

async function keep(checkout: Checkout, withPosition: boolean): Promise<void> {
  const { branch, top, state } = checkout;
  if (branch === undefined || !isLinkedWorktree(top)) return;
  for (const name of namesOfBranch(checkout).reverse()) {
    await copyIfNew(state, () => state, keptCopy(checkout, name), name);
  }
  if (withPosition) await copyBranch(state, keptCopy(checkout, branch), branch, []);
}

/** Brings the copy in the git directory up to date. Where that is read-only, the next hook or command does it. */
export const keepBranchWork = (checkout: Checkout, { withPosition = false } = {}): Promise<void> =>
  keep(checkout, withPosition).catch(() => {});

/** The checkout, holding all of its branch's work. If it cannot be written to, it holds what it had. */
export async function openWithBranchWork(repository: Repository, isHurried: boolean): Promise<Checkout> {
  const checkout = await openCheckout(repository, isHurried);
  if (checkout.branch === undefined) return checkout;
  await collect(checkout).then((again) => applyRenames(checkout, again)).catch(() => {});
  await keepBranchWork(checkout);
  return checkout;
}
