// Holds a checkout, or each branch of a push, to its task's contract, and says what blocks and what only warns.
import { Failure } from "../../core/failure.ts";
import { type PushedBranch, pushedBranches } from "../../core/task/pushed-branches.ts";
import { type Checkout, DETACHED } from "../../host/checkout.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { commitAt } from "../../host/git/repository.ts";
import { worktreesByBranch } from "../../host/git/worktrees.ts";
import { readGiven } from "../../host/given-text.ts";
import { areHooksOff } from "../../host/hooks-off.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import { valueOf } from "../../host/settings/personal.ts";
import { currentTask, isActive } from "../../workspace/state/task.ts";
import { breachesOf } from "./contract.ts";
import type { Judgement } from "./results.ts";

const unjudged = (branch: string, why: string): Judgement => ({ branch, unjudged: why, blockers: [], warnings: [] });

export async function judgeCheckout(checkout: Checkout, tip?: string): Promise<Judgement> {
  const { branch = DETACHED } = checkout;
  const task = currentTask(checkout);
  if (!isActive(task)) return unjudged(branch, "no active task");
  return { branch, task: task.id, blockers: await breachesOf(checkout, task, tip), warnings: [] };
}

/** Only the scope blocks a push, so that unfinished work can travel. */
async function judgePushed({ branch, commit }: PushedBranch, directory: string, env: Environment): Promise<Judgement> {
  const checkout = await createEnvironment({ ...env, directory }).checkout();
  const { blockers, ...judged } = await judgeCheckout(checkout, await commitAt(checkout.git, commit));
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
export async function judgePush(pushLines: string, env: Environment): Promise<Judgement[]> {
  const [repository, config] = await Promise.all([env.repository(), env.config()]);
  const carriers = [env.variables.MAJORDOMUS_PUSHING, valueOf(config, "ref")];
  if (pushedBranches(pushLines, carriers).length === 0) return [];
  const shared = await readDeclarations(repository).then(({ shared }) => shared.ref)
    .catch(orElse((message) => void env.terminal.notice(`warning: ${message}`)));
  const worktrees = await worktreesByBranch(repository.git);
  const judgements: Judgement[] = [];
  for (const pushed of pushedBranches(pushLines, [...carriers, shared])) {
    const directory = worktrees.get(pushed.branch);
    const skip = (why: string): Judgement => unjudged(pushed.branch, why);
    judgements.push(
      directory
        ? await judgePushed(pushed, directory, env).catch(orElse(skip))
        : skip("no worktree has it checked out"),
    );
  }
  return judgements;
}

export async function checkContract(
  env: Environment,
  { pushed }: { pushed?: string },
): Promise<{ ok: boolean; branches: Judgement[] }> {
  // Only git's pre-push hook passes `pushed`.
  if (pushed !== undefined && areHooksOff(env.variables)) return { ok: true, branches: [] };
  const branches = pushed === undefined
    ? [await judgeCheckout(await env.checkout())]
    : await judgePush(await readGiven(pushed, env), env);
  return { ok: branches.every(({ blockers }) => blockers.length === 0), branches };
}
