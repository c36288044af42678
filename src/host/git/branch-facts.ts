import type { BranchFacts } from "../../core/plan/source.ts";
import type { Source } from "../../core/record/format.ts";
import type { GitConfig } from "./config.ts";
import { refsUnder } from "./refs.ts";
import { isAncestor, type Repository } from "./repository.ts";
import { worktreesByBranch } from "./worktrees.ts";

/**
 * What advice needs to know of a record's branch here. Its name is compared with what git lists, and never given to
 * git.
 */
export async function branchFacts(
  repository: Repository,
  config: GitConfig,
  { branch = repository.branch, head }: Source,
  { remote, isMissing }: { remote?: string; isMissing: boolean },
): Promise<BranchFacts & { exists: boolean }> {
  const { git } = repository;
  const followsItself = config.get(`branch.${branch}.remote`) === remote
    && config.get(`branch.${branch}.merge`) === `refs/heads/${branch}`;
  const isUnmapped = remote !== undefined
    && !config.all(`remote.${remote}.fetch`).some((spec) =>
      /^\+?refs\/(heads\/)?\*:/.test(spec) || spec.includes(`refs/heads/${branch}:`)
    );
  if (branch === repository.branch) {
    return {
      exists: true,
      isLocal: true,
      isGuessed: false,
      isUnmapped,
      tracksItself: followsItself && !isUnmapped,
      isBehind: false,
    };
  }
  const refs = await refsUnder(git, "refs/heads/", "refs/remotes/");
  const tips = new Map(refs.map(({ name, object }) => [name, object]));
  const local = tips.get(`refs/heads/${branch}`);
  const holders = config.remotes().filter((name) => tips.has(`refs/remotes/${name}/${branch}`));
  // Before a fetch, it is not known which of several remotes will turn out to have it.
  const isGuessed = !local && !isUnmapped && (isMissing ? config.remotes() : holders).join() === remote;
  const tip = local ?? tips.get(`refs/remotes/${remote}/${branch}`);
  const isAt = async (commit?: string): Promise<boolean> => !!commit && !!head && await isAncestor(git, head, commit);
  return {
    exists: local !== undefined || holders.length > 0,
    isLocal: local !== undefined,
    isGuessed: isGuessed && (isMissing || await isAt(tip)),
    isUnmapped,
    tracksItself: local ? followsItself && !isUnmapped : isGuessed,
    isBehind: isMissing || !!local && !!head && local !== head && await isAncestor(git, local, head),
    worktree: local && (await worktreesByBranch(git)).get(branch!),
  };
}
