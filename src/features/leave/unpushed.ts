// The commits that a remote lacks, and how they can be pushed there.
import { shellWord } from "../../core/text.ts";
import { defaultBranchNames } from "../../host/git/branches.ts";
import { isRecentAncestor, wasBranchAt } from "../../host/git/commits.ts";
import { Unreachable } from "../../host/git/network.ts";
import { commitAt } from "../../host/git/repository.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import { remoteTips } from "../../host/store/remote-tips.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/**
 * A branch that has moved on the remote may have been rewritten, and one that is gone may have been merged. Only the
 * commits that the remote has now can tell, so they are fetched. No ref moves. The default branch moves too often to be
 * worth a connection, and is seldom rewritten.
 */
export async function fetchMovedBranch(workspace: Workspace, link: RemoteLink): Promise<void> {
  const { git, branch } = workspace;
  if (branch === undefined || defaultBranchNames(workspace).includes(branch)) return;
  const { commit, tracked } = (await remoteTips(workspace, link.name)).get(branch) ?? {};
  const wanted = commit ?? link.defaultRef?.commit;
  if (commit === tracked || !wanted || await commitAt(git, wanted)) return;
  await link.fetchCommits([wanted]).catch((error) => {
    // The push that follows says what is wrong with the remote.
    if (!(error instanceof Unreachable)) throw error;
  });
}

/** A sentence with the commands that bring this branch's commits to `remote`. */
export async function adviseOnPush(workspace: Workspace, remote: string, branch: string): Promise<string> {
  const { git, head } = workspace;
  const [there, name] = [shellWord(remote), shellWord(branch)];
  const push = `git push -u ${there} HEAD`;
  const tip = (await remoteTips(workspace, remote)).get(branch)?.commit;
  if (!tip || await isRecentAncestor(git, tip, head!)) return `Run ${push}`;
  if (await wasBranchAt(git, branch, tip) && !defaultBranchNames(workspace).includes(branch)) {
    const lease = shellWord(`--force-with-lease=${branch}:${tip}`);
    return `The branch was rewritten here. To replace what ${remote} has, run git push -u ${lease} ${there} HEAD`;
  }
  const pull = `git pull --no-rebase --no-edit --ff --autostash ${there} ${name}`;
  return `${remote} has commits on this branch that are not here. To merge them and push, run ${pull} && ${push}`;
}
