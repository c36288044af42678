// Facts that are read from git's own files, because every hook needs them and a git process for each would be too slow.
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Rename, renamesIn } from "../../core/state/branch-renames.ts";
import { exists, ifPresent, readText } from "../files.ts";
import type { Repository } from "./repository.ts";

/** The git directory of one checkout. In a linked worktree, `.git` is a file that names it. */
export function gitDirectoryOf(top: string): string {
  const path = join(top, ".git");
  const named = ifPresent(() => statSync(path).isFile()) && /^gitdir: (.*)/.exec(readText(path) ?? "")?.[1];
  return named ? resolve(top, named) : path;
}

export const isLinkedWorktree = (top: string): boolean => exists(join(gitDirectoryOf(top), "commondir"));

/** The branch of a rebase that has stopped, and its commit from before the rebase. HEAD is detached meanwhile. */
export function stoppedRebase(top: string): { branch: string; rebasedFrom: string } | undefined {
  for (const kind of ["rebase-merge", "rebase-apply"]) {
    const read = (name: string): string => readText(join(gitDirectoryOf(top), kind, name)) ?? "";
    const branch = /^refs\/heads\/(.+)/.exec(read("head-name"))?.[1];
    const rebasedFrom = branch && /^[0-9a-f]{40,64}/.exec(read("orig-head"))?.[0];
    if (rebasedFrom) return { branch, rebasedFrom };
  }
  return undefined;
}

/** The folders of the clone's other checkouts. One that is gone, or is another repository by now, is left out. */
export function otherCheckouts({ commonDirectory, top }: Repository): string[] {
  const listed = join(commonDirectory, "worktrees");
  const names = ifPresent(() => readdirSync(listed)) ?? [];
  const linked = names.flatMap((name) => {
    const named = readText(join(listed, name, "gitdir"))?.trimEnd();
    const folder = named && dirname(resolve(listed, name, named));
    return folder && gitDirectoryOf(folder) === join(listed, name) ? folder : [];
  });
  const main = names.length > 0 && basename(commonDirectory) === ".git" ? [dirname(commonDirectory)] : [];
  return [...main, ...linked].filter((folder) => folder !== top);
}

/** The renames that led to `branch`, and those of any branch while it was checked out here. */
export async function readRenames(
  { git, commonDirectory }: Repository,
  top: string,
  branch: string,
): Promise<Rename[]> {
  if (!exists(join(commonDirectory, "reftable"))) {
    const logs = [join(commonDirectory, "logs/refs/heads", branch), join(gitDirectoryOf(top), "logs/HEAD")];
    return renamesIn(logs.map((path) => ifPresent(() => statSync(path).isFile()) ? readText(path) ?? "" : ""));
  }
  // A reftable keeps no reflog files, so git is asked to print the same columns.
  const flags = ["--walk-reflogs", "--no-show-signature", "--date=raw", "--format=%gd%x09%gs", "--grep-reflog=renamed"];
  const printed = await git.optional(["log", ...flags, `refs/heads/${branch}`, "HEAD", "--"]) ?? "";
  return renamesIn([printed.replace(/^.*?@\{(.*?)\}/gm, " $1").split("\n").reverse().join("\n")]);
}

/** The name of the default branch. Where no remote has said, both of the usual names. */
export function defaultBranchNames({ commonDirectory }: Repository): string[] {
  const remotes = join(commonDirectory, "refs/remotes");
  for (const remote of ["origin", ...ifPresent(() => readdirSync(remotes)) ?? []]) {
    const target = readText(join(remotes, remote, "HEAD"))?.trimEnd();
    const prefix = `ref: refs/remotes/${remote}/`;
    if (target?.startsWith(prefix)) return [target.slice(prefix.length)];
  }
  return ["main", "master"];
}
