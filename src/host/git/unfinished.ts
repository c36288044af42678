// What git's own files say of an operation that it has begun in a checkout and not ended.
import { join } from "node:path";
import { exists, readText } from "../files.ts";
import { gitDirectoryOf } from "./worktrees.ts";

/** `git am` uses the folder of a rebase, so it comes first. */
const STOPPED = [
  ["rebase-apply/applying", "am"],
  ["rebase-apply", "rebase"],
  ["rebase-merge", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
] as const;

/** The command that waits to be continued or aborted. */
export function stoppedCommand(top: string): typeof STOPPED[number][1] | undefined {
  const gitDirectory = gitDirectoryOf(top);
  return STOPPED.find(([name]) => exists(join(gitDirectory, name)))?.[1];
}

/** The same for a message, where `git am` goes by the name of a rebase and a bisect counts too. */
export function unfinishedIn(top: string): string | undefined {
  const command = stoppedCommand(top);
  if (command) return command === "am" ? "rebase" : command;
  return exists(join(gitDirectoryOf(top), "BISECT_LOG")) ? "bisection" : undefined;
}

const firstLine = (top: string, name: string): string | undefined =>
  readText(join(gitDirectoryOf(top), name))?.split("\n")[0] || undefined;

/** The stash commit with the edits that a rebase has put away until it ends. */
export const autostashIn = (top: string): string | undefined =>
  /^[0-9a-f]{40,64}$/.exec(firstLine(top, "rebase-merge/autostash") ?? firstLine(top, "rebase-apply/autostash") ?? "")
    ?.[0];

/** Where a bisect began: a branch's name, or a commit's if HEAD was detached. */
export const bisectedBranch = (top: string): string | undefined => firstLine(top, "BISECT_START");
