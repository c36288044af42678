// The files that a task's own commits changed. What a merge, a rebase or a pull brought in is other people's work.
import { exactRefs } from "./exact-refs.ts";
import type { Git } from "./git.ts";
import { commitAt } from "./repository.ts";

const rows = (text: string, mark = "\n"): string[] => text.split(mark).filter(Boolean);

/** The tips of the default branch, here and on its remote. None when `branch` is that branch. */
async function trunkTips(git: Git, branch: string | undefined, remote: string): Promise<string[]> {
  const names = ["main", "master"].flatMap((name) => [`refs/heads/${name}`, `refs/remotes/${remote}/${name}`]);
  const tips = await exactRefs(git, [`refs/remotes/${remote}/HEAD`, ...names]);
  const own = [`refs/heads/${branch}`, `refs/remotes/${remote}/${branch}`];
  return tips.some(({ name, target }) => own.includes(target ?? name)) ? [] : tips.map(({ object }) => object);
}

async function ownCommits(git: Git, range: string[]): Promise<string[]> {
  const listing = ["rev-list", "--no-merges", "--no-commit-header", "--format=%H %ae", ...range];
  const [all, unpushed, email] = await Promise.all([
    git.text(listing),
    git.text([...listing, "--not", "--remotes"]).then((text) => new Set(rows(text))),
    git.optional(["config", "user.email"]),
  ]);
  const isOwn = (row: string): boolean =>
    !email || unpushed.has(row) || row.toLowerCase().endsWith(` ${email.toLowerCase()}`);
  return rows(all).filter(isOwn).map((row) => row.split(" ")[0]);
}

const NAMES = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--no-commit-id"];

/** The paths changed on `branch` from the commit `since` up to the commit `tip`, less those that were put back. */
export async function committedPaths(
  git: Git,
  { branch, since, tip, remote = "origin" }: { branch?: string; since?: string; tip: string; remote?: string },
): Promise<string[]> {
  const [start, trunk] = await Promise.all([since && commitAt(git, since), trunkTips(git, branch, remote)]);
  const commits = await ownCommits(git, [tip, ...[start || [], trunk].flat().map((commit) => `^${commit}`)]);
  if (commits.length === 0) return [];
  const touched = rows(await git.text([...NAMES, "--root", "--stdin"], { input: `${commits.join("\n")}\n` }), "\0");
  const net = start ? [...NAMES, start, tip] : ["ls-tree", "-r", "-z", "--name-only", tip];
  const differing = new Set(rows(await git.text(net), "\0"));
  return [...new Set(touched)].filter((path) => differing.has(path));
}
