// Finds the one home of a clone's state: the main checkout, or the git folder of a clone that has none.
import { basename, dirname, join, resolve } from "node:path";
import { exists, modifiedAt, readText, realPath, replaceIfPossible } from "../../host/files.ts";
import type { GitConfig } from "../../host/git/config.ts";
import type { Repository } from "../../host/git/repository.ts";
import { gitDirectoryOf } from "../../host/git/worktrees.ts";
import { SharedState, StateDirectory, trackedState } from "../../host/state-directory.ts";
import type { Workspace } from "../workspace.ts";

/** Where git's folder lies apart from the main checkout, git does not record where that is. This file does. */
const MAIN_CHECKOUT = "majordomus/main-checkout";

/**
 * Undefined for the main checkout. Git gives the name of a removed worktree to the next one, so the id also holds the
 * time at which the worktree was made.
 */
export function linkedWorktreeId(top: string): string | undefined {
  const folder = gitDirectoryOf(top);
  const made = modifiedAt(join(folder, "commondir"));
  return made === undefined ? undefined : `${basename(folder)}-${Math.floor(made).toString(36)}`;
}

/** The folder whose `.git` is the clone's own git folder, if one is known. It starts no git. */
function mainCheckoutOf(commonDirectory: string): string | undefined {
  const saved = readText(join(commonDirectory, MAIN_CHECKOUT));
  return [dirname(commonDirectory), ...saved ? [saved] : []].find((top) =>
    exists(gitDirectoryOf(top)) && realPath(gitDirectoryOf(top)) === commonDirectory
  );
}

/** Lets the linked worktrees of a submodule, or of a clone made with `--separate-git-dir`, find the main checkout. */
export function recordMainCheckout({ commonDirectory, top, state }: Workspace): void {
  if (mainCheckoutOf(commonDirectory) === top || state.list("").length === 0) return;
  replaceIfPossible(join(commonDirectory, MAIN_CHECKOUT), top);
}

/** The state for a linked worktree, whose own folder is `own`, or for a bare repository. */
export async function sharedState(
  { git, commonDirectory, ownDirectory }: Repository,
  config: GitConfig,
  own?: StateDirectory,
): Promise<StateDirectory> {
  const main = config.isOn("core.bare") ? undefined : mainCheckoutOf(commonDirectory);
  const [top, tracked] = main === undefined ? [ownDirectory, []] : [main, await trackedState(git, main)];
  return own ? new SharedState(top, tracked, own) : new StateDirectory(top, tracked);
}

/**
 * The folders that may be the home of the checkout at `folder`, for the shell's banner, which starts no git. They
 * are not guarded against files that git tracks.
 */
export function unguardedHomesAt(folder: string): StateDirectory[] {
  const gitDirectory = gitDirectoryOf(folder);
  const named = readText(join(gitDirectory, "commondir"))?.trim();
  if (named === undefined) return [new StateDirectory(folder)];
  const common = resolve(gitDirectory, named);
  return [mainCheckoutOf(common), join(common, "majordomus")].flatMap((top) => top ? new StateDirectory(top) : []);
}
