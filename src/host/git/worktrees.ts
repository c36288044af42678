// The checkouts of one clone, and the git directory that each has.
import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { exists, ifPresent, readText } from "../files.ts";
import type { Git } from "./git.ts";
import type { Repository } from "./repository.ts";

export interface Worktree {
  folder: string;
  /** Absent when HEAD is detached. */
  branch?: string;
}

/** The main checkout first. A bare repository is no checkout. */
async function registeredWorktrees(git: Git): Promise<(Worktree & { isPrunable: boolean })[]> {
  const listed = await git.text(["worktree", "list", "--porcelain", "-z"]);
  return listed.split("\0\0").flatMap((worktree) => {
    const rows = worktree.split("\0");
    const value = (label: string): string | undefined => rows.find((row) => row.startsWith(label))?.slice(label.length);
    const folder = value("worktree ");
    if (folder === undefined || rows.includes("bare")) return [];
    const isPrunable = value("prunable") !== undefined;
    return { folder: resolve(folder), branch: value("branch refs/heads/"), isPrunable };
  });
}

/** One whose folder git knows to be gone is left out. */
const listWorktrees = async (git: Git): Promise<Worktree[]> =>
  (await registeredWorktrees(git)).filter(({ isPrunable }) => !isPrunable);

/** Every checkout, this one too. Git still keeps a branch for one that `isGone`. */
export async function allCheckouts(
  { git, commonDirectory, top, branch, isBare }: Repository,
): Promise<(Worktree & { isGone: boolean })[]> {
  const own = isBare ? [] : [{ folder: top, branch, isGone: false }];
  if (!exists(resolve(commonDirectory, "worktrees"))) return own;
  const others = (await git.once("all worktrees", () => registeredWorktrees(git))).filter(({ folder }) =>
    folder !== top
  );
  return [
    ...own,
    ...others.map(({ folder, branch }) => (
      { folder, branch: branch ?? stoppedRebase(folder)?.branch, isGone: !exists(join(folder, ".git")) }
    )),
  ];
}

/** The folder of another worktree that has the branch checked out, or is in the middle of rebasing it. */
export async function worktreeWith(
  { git, commonDirectory, top }: Repository,
  branch: string,
): Promise<string | undefined> {
  if (!exists(resolve(commonDirectory, "worktrees"))) return undefined;
  return (await git.once("worktrees", () => listWorktrees(git))).find((one) =>
    one.folder !== top && (one.branch ?? stoppedRebase(one.folder)?.branch) === branch
  )?.folder;
}

export async function worktreeFolders(git: Git): Promise<string[]> {
  return (await listWorktrees(git)).map(({ folder }) => folder);
}

/** The folders of the clone's other checkouts. One that is another repository by now is left out. */
export async function otherCheckouts({ git, commonDirectory, top }: Repository): Promise<string[]> {
  const linked = resolve(commonDirectory, "worktrees");
  // Most clones have no linked worktree, and are spared the process.
  if (!exists(linked)) return [];
  const isOfThisClone = (folder: string): boolean => {
    const gitDirectory = gitDirectoryOf(folder);
    return gitDirectory === resolve(commonDirectory) || dirname(gitDirectory) === linked;
  };
  return (await worktreeFolders(git)).filter((folder) => folder !== top && isOfThisClone(folder));
}

/** The git directory of one checkout. In a linked worktree, `.git` is a file that names it. */
export function gitDirectoryOf(top: string): string {
  const path = join(top, ".git");
  const named = ifPresent(() => statSync(path).isFile()) && /^gitdir: (.*)/.exec(readText(path) ?? "")?.[1];
  return named ? resolve(top, named) : path;
}

/** The git directory that a checkout shares with its clone's other worktrees. */
export function commonDirectoryOf(top: string): string {
  const own = gitDirectoryOf(top);
  return resolve(own, readText(join(own, "commondir"))?.trim() ?? "");
}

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
