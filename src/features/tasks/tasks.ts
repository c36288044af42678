// Starts, amends and finishes a task. Only the outcome `completed` holds it to its contract.
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { type Fields, formatFields, listField, textField } from "../../core/state/fields.ts";
import { parseScope } from "../../core/task.ts";
import { oneLine } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { randomHex } from "../../host/files.ts";
import { runVerifyCommand } from "../../host/user-programs.ts";
import { refreshHead } from "../../workspace/open.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { isOnPrivateLine } from "../../workspace/state/private-work.ts";
import {
  adoptedBy,
  CURRENT_TASK,
  currentTask,
  findTask,
  isActive,
  isUnfinished,
  type Task,
  taskOfBranch,
  updateTask,
  writeTask,
} from "../../workspace/state/task.ts";
import { NO_COMMIT, ownerOf, type Workspace } from "../../workspace/workspace.ts";
import { Breach, breachesOf } from "./contract.ts";

export const Started = v.object({
  id: v.string(),
  title: v.string(),
  profile: v.string(),
  owner: v.string(),
  scope: v.array(v.string()),
  path: v.string(),
});
export type Started = v.InferOutput<typeof Started>;

interface StartInput {
  title?: string;
  amend?: boolean;
  scope?: string[];
  profile?: string;
  owner?: string;
}

function unfinishedTask(workspace: Workspace): Task {
  const task = currentTask(workspace);
  if (isUnfinished(task)) return task!;
  const remedy = "Begin one with majordomus start TITLE.";
  if (!task) throw new Failure("missing", "no_task", `There is no task on this branch. ${remedy}`);
  throw new Failure("state", "task_finished", `Task ${task.id} is already finished (${task.outcome}). ${remedy}`);
}

/** Changes only what was given. Earlier titles are kept, because a record inherits decisions by its task's title. */
function amendTask(workspace: Workspace, input: StartInput): Promise<Started> {
  const given = { task: input.title, profile: input.profile, owner: input.owner };
  const changes: Fields = Object.fromEntries(
    Object.entries(given).flatMap(([key, text]) => text ? [[key, oneLine(text)]] : []),
  );
  if (input.scope) changes.scope = parseScope(input.scope);
  if (Object.keys(changes).length === 0) throw new Failure("usage", "usage", "--amend needs a new TITLE or --scope.");
  return workspace.state.locked("work", () => {
    const task = unfinishedTask(workspace);
    const retitled = changes.task !== undefined && changes.task !== task.title;
    const earlier_titles = [...listField(task.fields, "earlier_titles"), task.title];
    updateTask(workspace.state, task, { ...changes, ...retitled && { earlier_titles } });
    const { id, title, profile = "", scope, fields } = findTask(workspace.state, task.id)!;
    logEvent(workspace, { event: "task.amended", task_id: id, scope });
    return {
      id,
      title,
      profile,
      owner: textField(fields, "owner") ?? "",
      scope,
      path: workspace.state.pathOf(CURRENT_TASK),
    };
  });
}

export async function startTask(workspace: Workspace, input: StartInput): Promise<Started> {
  if (input.amend) return amendTask(workspace, input);
  if (input.title === undefined) throw new Failure("usage", "usage", "TITLE is required.");
  const scope = parseScope(input.scope ?? []);
  const [title, profile, owner] = [input.title, input.profile ?? "implementation", input.owner ?? ownerOf(workspace)]
    .map(oneLine);
  const { state, changes, top, commonDirectory, stateKey: branch, head = NO_COMMIT } = workspace;
  const changed = await changes.paths();
  const now = timestamp(workspace.now());
  const id = `t-${now.replace(/\D/g, "")}-${randomHex(4)}`;
  await state.locked("work", () => {
    const before = taskOfBranch(state, branch);
    if (isActive(before)) {
      const remedy = "End it first with majordomus finish or majordomus handover --close, or change it with --amend.";
      throw new Failure("state", "task_active", `Task ${before.id} (${oneLine(before.title)}) is active. ${remedy}`);
    }
    writeTask(
      state,
      id,
      formatFields({
        id,
        task: title,
        profile,
        owner,
        scope,
        started_at: now,
        checkpoint_at: now,
        outcome: "active",
        repository_id: commonDirectory,
        worktree: top,
        checkout: workspace.worktreeId,
        branch,
        head,
        working_tree: changed.length > 0 ? "dirty" : "clean",
        // On a private line its title may be private too, so no other branch may adopt the task.
        ...isOnPrivateLine(workspace) && { adopted: "true" },
      }),
    );
    logEvent(workspace, { event: "task.started", task_id: id, profile, owner, scope });
  });
  return { id, title, profile, owner, scope, path: workspace.state.pathOf(CURRENT_TASK) };
}

export const TASK_OUTCOMES = ["completed", "partial", "blocked", "no_match", "failed", "handed_over"] as const;

export const Finished = v.object({
  finished: v.boolean(),
  task: v.string(),
  outcome: v.picklist(TASK_OUTCOMES),
  unmet: v.array(Breach),
});
export type Finished = v.InferOutput<typeof Finished>;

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
  // The command may have run for long, and HEAD may have moved meanwhile.
  const refreshed = { ...workspace };
  if (verify_command !== undefined) await refreshHead(refreshed);
  return state.locked("work", async () => {
    const task = unfinishedTask(workspace);
    if (task.id !== id) {
      throw new Failure("state", "task_replaced", `Task ${id} was replaced meanwhile. Run majordomus history.`);
    }
    const unmet = [...isJudged ? await unmetByTask(task, refreshed) : [], ...failed];
    if (unmet.length > 0) {
      const codes = [...new Set(unmet.map(({ code }) => code))];
      logEvent(refreshed, { event: "task.refused", task_id: id, outcome, unmet: codes });
    } else {
      updateTask(state, task, { outcome, ...adoptedBy(workspace) });
      logEvent(refreshed, { event: "task.finished", task_id: id, outcome });
    }
    return { finished: unmet.length === 0, task: id, outcome, unmet };
  });
}
