// The watcher's own copy of a checkout's index. `git status` reads every file whose times are not those in the index,
// and only a git that locks the index can bring them up to date. So the watcher does that to a copy.
import { copyFileSync, statSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { WATCHER_ID } from "../environment.ts";
import { exists, listFolder, removeAll, rename, stampOf, writing } from "../files.ts";
import { type Git, NO_HOOKS } from "./git.ts";
import { STREAMING } from "./large-files.ts";
import type { Variables } from "./variables.ts";
import { gitDirectoryOf } from "./worktrees.ts";

/** Two versions of an index can have one stamp only if they were written in one step of the file system's clock. */
const CLOCK_STEP_MS = 2_000;

/** The copy is named after the index as it is now, so any change to that puts the copy out of use. */
function paths(git: Git): { index: string; copy: string } | undefined {
  const watcher = git.variable(WATCHER_ID);
  if (!watcher) return undefined;
  const folder = gitDirectoryOf(git.directory);
  const index = join(folder, "index");
  return { index, copy: join(folder, "majordomus/cache/index", `${watcher} ${stampOf(index)}`.replace(/\W/g, "-")) };
}

/** The variables that make git read the copy, where this process has one that is current. */
export function withIndexCopy(git: Git): Variables {
  const copy = paths(git)?.copy;
  return copy && exists(copy) ? { GIT_INDEX_FILE: copy } : {};
}

export async function refreshIndexCopy(git: Git): Promise<void> {
  const { index, copy } = paths(git) ?? {};
  if (!index || !copy || !exists(index)) return;
  const source = exists(copy) ? copy : index;
  const { atime, mtime } = statSync(source);
  if (Math.abs(Date.now() - mtime.getTime()) < CLOCK_STEP_MS) return;
  const draft = `${copy}.draft`;
  writing(draft, () => copyFileSync(source, draft));
  // Git distrusts the entries that are as new as the index, so the copy must not look newer.
  utimesSync(draft, atime, new Date(mtime.getTime() - 1));
  const refresh = ["update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"];
  // Writing a split index would add and expire shared files beside the real one.
  const settings = [...NO_HOOKS, ...STREAMING, "-c", "core.splitIndex=false"];
  const { status } = await git.attempt([...settings, ...refresh], { variables: { GIT_INDEX_FILE: draft } });
  if (status === 0 && paths(git)?.copy === copy) rename(draft, copy);
  for (const name of listFolder(dirname(copy))) if (name !== basename(copy)) removeAll(join(dirname(copy), name));
}
