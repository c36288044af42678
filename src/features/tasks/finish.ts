// Ends a task. Only the outcome `completed` holds it to its contract.
import { Failure } from "../../core/failure.ts";
import { runVerifyCommand } from "../../host/user-programs.ts";
import { refreshHead } from "../../workspace/open.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { adoptedBy, currentTask, isUnfinished, type Task, updateTask } from "../../workspace/state/task.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { breachesOf } from "./contract.ts";
import type { Breach, Finished } from "./results.ts";

export function unfinishedTask(workspace: Workspace): Task {
  const task = currentTask(workspace);
  if (isUnfinished(task)) return task!;
  const remedy = "Begin one with majordomus start TITLE.";
  if (!task) throw new Failure("missing", "no_task", `There is no task on this branch. ${remedy}`);
  throw new Failure("state", "task_finished", `Task ${task.id} is already finished (${task.outcome}). ${remedy}`);
}

/** A rebase or a new branch is ordinary on the way to done, so neither stands in the way of `completed`. */
async function unmetByTask(task: Task, workspace: Workspace): Promise<Breach[]> {
  const breaches = await breachesOf(workspace, task);
  return breaches.filter(({ code }) => code === "scope" || code === "open_question");
}

async function unmetByCommand(command: string | undefined, workspace: Workspace): Promise<Breach[]> {
  const status = command === undefined ? 0 : await runVerifyCommand(command, workspace);
  const ended = status < 0 ? "was stopped" : `exited with ${status}`;
  return status === 0 ? [] : [{ code: "verification", message: `The verify command ${ended}. Make it pass.` }];
}

export async function finishTask(
  workspace: Workspace,
  { outcome = "completed", verify_command }: { outcome?: Finished["outcome"]; verify_command?: string },
): Promise<Finished> {
  const { state } = workspace;
  const { id } = unfinishedTask(workspace);
  const isJudged = outcome === "completed";
  const failed = isJudged ? await unmetByCommand(verify_command, workspace) : [];
  // The command may have run for long, and the checkout may have moved meanwhile.
  const now = { ...workspace };
  if (verify_command !== undefined) await refreshHead(now);
  return state.locked("work", async () => {
    const task = unfinishedTask(workspace);
    if (task.id !== id) {
      throw new Failure("state", "task_replaced", `Task ${id} was replaced meanwhile. Run majordomus history.`);
    }
    const unmet = [...isJudged ? await unmetByTask(task, now) : [], ...failed];
    if (unmet.length > 0) {
      const codes = [...new Set(unmet.map(({ code }) => code))];
      logEvent(now, { event: "task.refused", task_id: id, outcome, unmet: codes });
    } else {
      updateTask(state, task, { outcome, ...adoptedBy(workspace) });
      logEvent(now, { event: "task.finished", task_id: id, outcome });
    }
    return { finished: unmet.length === 0, task: id, outcome, unmet };
  });
}
