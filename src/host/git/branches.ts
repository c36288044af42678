// The names of a clone's branches: those that it has, those that they had before, and the default one.
// Every hook needs the last two, so they are read from git's own files, which costs no process.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Rename, renamesIn } from "../../core/state/branch-renames.ts";
import { exists, ifPresent, readText } from "../files.ts";
import type { Git } from "./git.ts";
import { refsUnder } from "./refs.ts";
import type { Repository } from "./repository.ts";
import { gitDirectoryOf } from "./worktrees.ts";

/** The full names of the local branches and of those fetched from remotes. */
export async function branchRefs(git: Git): Promise<string[]> {
  return (await refsUnder(git, "refs/heads/", "refs/remotes/")).map(({ name }) => name);
}

export async function branchNames(git: Git): Promise<Set<string>> {
  return new Set((await branchRefs(git)).map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, "")));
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
