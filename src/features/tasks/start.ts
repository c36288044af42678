// Starts a task on this branch, or changes the one that it has.
import { Failure } from "../../core/failure.ts";
import { type Fields, formatFields, listField, textField } from "../../core/state/fields.ts";
import { parseScope } from "../../core/task.ts";
import { oneLine } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { randomHex } from "../../host/files.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { isOnPrivateLine } from "../../workspace/state/private-work.ts";
import { CURRENT_TASK, findTask, isActive, taskOfBranch, updateTask, writeTask } from "../../workspace/state/task.ts";
import { NO_COMMIT, ownerOf, type Workspace } from "../../workspace/workspace.ts";
import { unfinishedTask } from "./finish.ts";
import type { Started } from "./results.ts";

export interface StartInput {
  title?: string;
  amend?: boolean;
  scope?: string[];
  profile?: string;
  owner?: string;
}

/** Changes only what was given. Earlier titles are kept, because a record inherits decisions by its task's title. */
async function amendTask(workspace: Workspace, input: StartInput): Promise<Started> {
  const given = { task: input.title, profile: input.profile, owner: input.owner };
  const changes: Fields = Object.fromEntries(
    Object.entries(given).flatMap(([key, text]) => text ? [[key, oneLine(text)]] : []),
  );
  if (input.scope) changes.scope = parseScope(input.scope);
  if (Object.keys(changes).length === 0) throw new Failure("usage", "usage", "--amend needs a new TITLE or --scope.");
  return workspace.state.locked("work", async () => {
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
  await state.locked("work", async () => {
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
        // Its title may come from the private record, so no other branch may take it up.
        ...isOnPrivateLine(workspace) && { adopted: "true" },
      }),
    );
    logEvent(workspace, { event: "task.started", task_id: id, profile, owner, scope });
  });
  return { id, title, profile, owner, scope, path: workspace.state.pathOf(CURRENT_TASK) };
}
