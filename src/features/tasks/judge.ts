// Holds a checkout, or each branch of a push, to its task's contract, and says what blocks and what only warns.
import { Failure } from "../../core/failure.ts";
import { type PushedBranch, pushedBranches } from "../../core/task.ts";
import { areHooksOff } from "../../host/environment.ts";
import { commitAt } from "../../host/git/repository.ts";
import { worktreesByBranch } from "../../host/git/worktrees.ts";
import { readGiven } from "../../host/invocation.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import { valueOf } from "../../host/settings/personal.ts";
import { inCheckout, requireCheckout } from "../../workspace/open.ts";
import { currentTask, isActive } from "../../workspace/state/task.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { breachesOf } from "./contract.ts";
import type { Judgement } from "./results.ts";

const unjudged = (branch: string, why: string): Judgement => ({ branch, unjudged: why, blockers: [], warnings: [] });

export async function judgeCheckout(workspace: Workspace, tip?: string): Promise<Judgement> {
  const { stateKey: branch } = workspace;
  const task = currentTask(workspace);
  if (!isActive(task)) return unjudged(branch, "no active task");
  return { branch, task: task.id, blockers: await breachesOf(workspace, task, tip), warnings: [] };
}

/** Only the scope blocks a push, so that unfinished work can travel. */
async function judgePushed(
  { branch, commit }: PushedBranch,
  directory: string,
  workspace: Workspace,
): Promise<Judgement> {
  const judge = inCheckout(async (there) => judgeCheckout(there, await commitAt(there.git, commit)));
  const { blockers, ...judged } = await judge(undefined, { ...workspace, directory });
  return {
    ...judged,
    branch,
    blockers: blockers.filter(({ code }) => code === "scope"),
    warnings: blockers.filter(({ code }) => code !== "scope"),
  };
}

/** A broken file is reported, since it must not stop, or wave through, the branches that it has no part in. */
function orElse<T>(instead: (message: string) => T): (error: unknown) => T {
  return (error) => {
    if (error instanceof Failure) return instead(error.message);
    throw error;
  };
}

/** Judges each branch in git's pre-push lines by the task of the worktree that has it checked out. */
export async function judgePush(pushLines: string, workspace: Workspace): Promise<Judgement[]> {
  const { config } = workspace;
  const carriers = [workspace.variables.MAJORDOMUS_PUSHING, valueOf(config, "ref")];
  if (pushedBranches(pushLines, carriers).length === 0) return [];
  const shared = await readDeclarations(workspace).then(({ shared }) => shared.ref)
    .catch(orElse((message) => void workspace.terminal.notice(`warning: ${message}`)));
  const worktrees = await worktreesByBranch(workspace.git);
  const judgements: Judgement[] = [];
  for (const pushed of pushedBranches(pushLines, [...carriers, shared])) {
    const directory = worktrees.get(pushed.branch);
    const skip = (why: string): Judgement => unjudged(pushed.branch, why);
    judgements.push(
      directory
        ? await judgePushed(pushed, directory, workspace).catch(orElse(skip))
        : skip("no worktree has it checked out"),
    );
  }
  return judgements;
}

export async function checkContract(
  workspace: Workspace,
  { pushed }: { pushed?: string },
): Promise<{ ok: boolean; branches: Judgement[] }> {
  // Only git's pre-push hook passes `pushed`.
  if (pushed !== undefined && areHooksOff(workspace.variables)) return { ok: true, branches: [] };
  if (pushed === undefined) requireCheckout(workspace);
  const branches = pushed === undefined
    ? [await judgeCheckout(workspace)]
    : await judgePush(await readGiven(pushed, workspace), workspace);
  return { ok: branches.every(({ blockers }) => blockers.length === 0), branches };
}
