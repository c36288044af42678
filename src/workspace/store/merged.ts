// Finds the work that has ended because its branch was merged and deleted.
import { type BranchFate, hasEnded, isGone } from "../../core/lineage/offers.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { branchRefs, defaultBranchNames } from "../../host/git/branches.ts";
import { howMerged } from "../../host/git/merges.ts";
import { lastSeenBranches } from "../../host/store/remotes.ts";
import type { Authority } from "../../host/trust/default-branch.ts";
import type { Workspace } from "../workspace.ts";

/** Gives the fate of any branch. A sync's listing of a remote outranks a tracking ref that was never pruned. */
async function branchFates(workspace: Workspace): Promise<(branch: string) => BranchFate> {
  const { config } = workspace;
  const refs = await branchRefs(workspace.git).then((names) => new Set(names));
  const remotes = config.remotes().map((name) => ({ name, ...lastSeenBranches(workspace, name) }));
  return (branch) => ({
    isLocal: refs.has(`refs/heads/${branch}`),
    isOnRemote: remotes.some(({ name, present, deleted }) =>
      present.has(branch) || refs.has(`refs/remotes/${name}/${branch}`) && present.size === 0 && !deleted.has(branch)
    ),
    wasDeleted: remotes.some(({ name, present, deleted }) =>
      deleted.has(branch) || refs.has(`refs/remotes/${name}/${branch}`) && present.size > 0 && !present.has(branch)
    ),
  });
}

/** `authority` is the default branch. */
export async function mergedHeads(
  workspace: Workspace,
  heads: Pick<RecordSummary, "id" | "branch" | "head" | "dirty" | "publishedAt">[],
  authority: Authority | undefined,
  keepsCache: boolean,
): Promise<Set<string>> {
  const usual = authority ? defaultBranchNames(workspace) : [];
  const onBranches = heads.filter(({ branch, head }) => authority && head && branch && !usual.includes(branch));
  if (onBranches.length === 0) return new Set();
  const fateOf = await branchFates(workspace);
  const gone = onBranches.filter(({ branch }) => isGone(fateOf(branch!)));
  // A history that git cannot walk, as in a shallow or partial clone, leaves the work on offer.
  const merges = await howMerged(workspace, gone, authority!.commit, keepsCache).catch(() => undefined);
  const ended = merges ? gone.filter((head) => hasEnded(head, fateOf(head.branch!), merges.get(head.id)!)) : [];
  return new Set(ended.map(({ id }) => id));
}
