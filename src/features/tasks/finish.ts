// Ends a task. Only the outcome `completed` holds it to its contract.
import { Failure } from "../../core/failure.ts";
import type { Checkout } from "../../host/checkout.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { runVerifyCommand } from "../../host/verify-command.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { adoptedBy, currentTask, isUnfinished, type Task, updateTask } from "../../workspace/state/task.ts";
import { breachesOf } from "./contract.ts";
import type { Breach, Finished } from "./results.ts";

export function unfinishedTask(checkout: Checkout): Task {
  const task = currentTask(checkout);
  if (isUnfinished(task)) return task!;
  const remedy = "Begin one with majordomus start TITLE.";
  if (!task) throw new Failure("missing", "no_task", `There is no task on this branch. ${remedy}`);
  throw new Failure("state", "task_finished", `Task ${task.id} is already finished (${task.outcome}). ${remedy}`);
}

/** A rebase or a new branch is ordinary on the way to done, so neither stands in the way of `completed`. */
async function unmetByTask(task: Task, env: Environment): Promise<Breach[]> {
  const breaches = await breachesOf(await env.checkout(), task);
  return breaches.filter(({ code }) => code === "scope" || code === "open_question");
}

async function unmetByCommand(command: string | undefined, env: Environment): Promise<Breach[]> {
  const status = command === undefined ? 0 : await runVerifyCommand(command, env);
  const ended = status < 0 ? "was stopped" : `exited with ${status}`;
  return status === 0 ? [] : [{ code: "verification", message: `The verify command ${ended}. Make it pass.` }];
}

export async function finishTask(
  before: Environment,
  { outcome = "completed", verify_command }: { outcome?: Finished["outcome"]; verify_command?: string },
): Promise<Finished> {
  const checkout = await before.checkout();
  const { state } = checkout;
  const { id } = unfinishedTask(checkout);
  const isJudged = outcome === "completed";
  const failed = isJudged ? await unmetByCommand(verify_command, before) : [];
  // The command may have run for long, and the checkout may have moved meanwhile.
  const env = createEnvironment(before);
  return state.locked("task", async () => {
    const task = unfinishedTask(checkout);
    if (task.id !== id) {
      throw new Failure("state", "task_replaced", `Task ${id} was replaced meanwhile. Run majordomus history.`);
    }
    const unmet = [...isJudged ? await unmetByTask(task, env) : [], ...failed];
    if (unmet.length > 0) {
      const codes = [...new Set(unmet.map(({ code }) => code))];
      await logEvent(env, { event: "task.refused", task_id: id, outcome, unmet: codes });
    } else {
      updateTask(state, task, { outcome, ...adoptedBy(checkout) });
      await logEvent(env, { event: "task.finished", task_id: id, outcome });
    }
    return { finished: unmet.length === 0, task: id, outcome, unmet };
  });
}
