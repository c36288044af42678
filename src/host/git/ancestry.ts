// How a recorded commit stands to HEAD. The commit id is the only value of a record that git is ever given.
import { join } from "node:path";
import type { Ancestry } from "../../core/plan/source.ts";
import { readText } from "../files.ts";
import type { Git } from "./git.ts";
import { commitAt, isAncestor, type Repository } from "./repository.ts";

/** Whether the commits that only one side has run into the edge of a shallow history. */
export async function isForkCutOff(
  { git, commonDirectory, shallow }: Repository,
  commit: string,
  head: string,
): Promise<boolean> {
  if (!shallow) return false;
  const edge = new Set(readText(join(commonDirectory, "shallow"))?.split("\n"));
  return (await git.text(["rev-list", `${commit}...${head}`, "--"])).split("\n").some((id) => edge.has(id));
}

export async function ancestryOf(repository: Repository, commit?: string, head?: string): Promise<Ancestry> {
  const { git, shallow } = repository;
  if (commit === undefined || head === undefined) return "no_commit";
  if (commit === head) return "same";
  // In a SHA-256 repository 40 digits are only a prefix, so the whole id that git finds is compared.
  if (await commitAt(git, commit) !== commit) return shallow ? "cut" : "missing";
  if (await isAncestor(git, commit, head)) return "ancestor";
  if (await isAncestor(git, head, commit)) return "descendant";
  return await isForkCutOff(repository, commit, head) ? "cut" : "neither";
}

const PATCH = [
  "diff-tree",
  "-p",
  "-U0",
  "--no-renames",
  "--no-ext-diff",
  "--no-textconv",
  "--no-color",
  "--full-index",
];
const MOST_COMMITS = 500;

async function patchIds(git: Git, args: string[], input?: string): Promise<string[]> {
  const patches = await git.attempt([...PATCH, ...args], { input });
  const ids = patches.status === 0 ? await git.text(["patch-id", "--stable"], { input: patches.stdout }) : "";
  return ids.match(/^\w+/gm) ?? [];
}

/** For a commit that has diverged from HEAD: whether HEAD has its changes all the same, rebased or squashed. */
export async function changesAreIn(git: Git, commit: string, head: string): Promise<boolean> {
  const base = await git.optional(["merge-base", commit, head]);
  if (base === undefined) return false;
  const names = ["diff-tree", "-r", "-z", "--name-only", "--no-renames"];
  const [changed, differing] = await Promise.all([[base, commit], [commit, head]].map(async (pair) => {
    return (await git.optional([...names, ...pair]))?.split("\0").slice(0, -1);
  }));
  if (!changed?.length || !differing) return false;
  const differs = new Set(differing);
  if (!changed.some((path) => differs.has(path))) return true;
  const commitsIn = (range: string): Promise<string> => git.text(["rev-list", "--no-merges", range, "--"]);
  const idsIn = async (range: string): Promise<string[]> => {
    // A rebase or squash lands soon after the fork, so the oldest commits are those to compare.
    const oldest = (await commitsIn(range)).split("\n").slice(-MOST_COMMITS);
    return patchIds(git, ["--stdin"], `${oldest.join("\n")}\n`);
  };
  const [here, each, [whole]] = await Promise.all([
    idsIn(`${base}..${head}`),
    idsIn(`${base}..${commit}`),
    patchIds(git, [base, commit]),
  ]);
  return here.includes(whole) || each.length > 0 && each.length < MOST_COMMITS && each.every((id) => here.includes(id));
}
