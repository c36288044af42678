// Saves a handover or a checkpoint, and lists it in the ledger. A damaged or finished task never prevents that.
import { Failure } from "../../core/failure.ts";
import { timestamp } from "../../core/time.ts";
import { statePath } from "../../host/state-directory.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { findEntries } from "../../workspace/state/ledger.ts";
import { type Draft, isDerived, type Note, writeNote } from "../../workspace/state/notes.ts";
import { adoptedBy, isActive, type Task, taskIfReadable, updateTask } from "../../workspace/state/task.ts";
import { isOnBranch, ownerOf, type Workspace } from "../../workspace/workspace.ts";

export interface NoteToSave {
  body: string;
  /** More front matter, such as `derived`. */
  fields?: Draft["fields"];
  /** The episode's id, when it is not the one that this command belongs to. */
  session?: string;
}

export interface HandoverToSave extends NoteToSave {
  close?: boolean;
  noTask?: boolean;
}

/**
 * Whether a finished task still needs one handover on its branch to carry its outcome. Handovers after that one belong
 * to no task.
 */
function awaitsHandover(workspace: Workspace, task: Task): boolean {
  for (const entry of findEntries(workspace.state, { task_id: task.id })) {
    if (entry.event === "task.handed_over") return false;
    if (entry.event === "task.finished") return isOnBranch(workspace, entry);
  }
  return false;
}

export async function saveHandover(workspace: Workspace, handover: HandoverToSave): Promise<Note> {
  const { body, fields, session, close, noTask } = handover;
  const changed = await workspace.changes.paths();
  return workspace.state.locked("work", async () => {
    const current = noTask ? undefined : taskIfReadable(workspace, workspace.terminal.notice);
    const task = current && (current.outcome === "active" || awaitsHandover(workspace, current)) ? current : undefined;
    const closed = close === true && isActive(task);
    const note = writeNote(workspace, "handover", workspace.now(), {
      body,
      fields,
      task,
      changed,
      owner: ownerOf(workspace),
    });
    if (isActive(task)) {
      // A derived handover does not tie a task to the default branch, since its own branch may be yet to come.
      const adopts = task.branch !== workspace.branch || !isDerived(note);
      const changes = { checkpoint_at: timestamp(workspace.now()), ...closed && { outcome: "handed_over" } };
      updateTask(workspace.state, task, { ...changes, ...adopts && adoptedBy(workspace) });
    }
    logEvent(workspace, {
      event: "task.handed_over",
      session,
      task_id: task?.id,
      handover_path: statePath(note.file),
      closed,
    });
    return note;
  });
}

export async function saveCheckpoint(workspace: Workspace, { body, fields, session }: NoteToSave): Promise<Note> {
  const changed = await workspace.changes.paths();
  return workspace.state.locked("work", async () => {
    const current = taskIfReadable(workspace, workspace.terminal.notice);
    const task = isActive(current) ? current : undefined;
    const note = writeNote(workspace, "checkpoint", workspace.now(), {
      body,
      fields,
      task,
      changed,
      owner: ownerOf(workspace),
    });
    logEvent(workspace, {
      event: "task.checkpoint",
      session,
      task_id: task?.id,
      checkpoint_path: statePath(note.file),
    });
    if (task) updateTask(workspace.state, task, { checkpoint_at: timestamp(workspace.now()) });
    return note;
  });
}

export function checkTaskInput({ close, no_task }: { close?: boolean; no_task?: boolean }): void {
  if (!close || !no_task) return;
  throw new Failure("usage", "usage", "--close is about the task that --no-task leaves out. Give one of them.");
}
