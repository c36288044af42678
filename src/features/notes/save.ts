// Saves a handover or a checkpoint, and lists it in the ledger. A damaged or finished task never prevents that.
import { Failure } from "../../core/failure.ts";
import { timestamp } from "../../core/time.ts";
import { type Checkout, isOnBranch } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { logEvent, ownerOf } from "../../workspace/state/episodes.ts";
import { entriesHolding } from "../../workspace/state/ledger.ts";
import { type Draft, isDerived, type Note, writeNote } from "../../workspace/state/notes.ts";
import { adoptedBy, isActive, type Task, taskIfReadable, updateTask } from "../../workspace/state/task.ts";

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
function awaitsHandover(checkout: Checkout, task: Task): boolean {
  for (const entry of entriesHolding(checkout.state, `"${task.id}"`)) {
    if (entry.task_id !== task.id) continue;
    if (entry.event === "task.handed_over") return false;
    if (entry.event === "task.finished") return isOnBranch(checkout, entry);
  }
  return false;
}

export async function saveHandover(env: Environment, handover: HandoverToSave): Promise<Note> {
  const { body, fields, session, close, noTask } = handover;
  const checkout = await env.checkout();
  const changed = await checkout.changes.paths();
  return checkout.state.locked("task", async () => {
    const current = noTask ? undefined : taskIfReadable(checkout, env.terminal.notice);
    const task = current && (current.outcome === "active" || awaitsHandover(checkout, current)) ? current : undefined;
    const closed = close === true && isActive(task);
    const note = writeNote(checkout, "handover", env.now(), { body, fields, task, changed, owner: ownerOf(env) });
    if (isActive(task)) {
      // A derived handover does not tie a task to the default branch, since its own branch may be yet to come.
      const adopts = task.branch !== checkout.branch || !isDerived(note);
      const changes = { checkpoint_at: timestamp(env.now()), ...closed && { outcome: "handed_over" } };
      updateTask(checkout.state, task, { ...changes, ...adopts && adoptedBy(checkout) });
    }
    await logEvent(env, { event: "task.handed_over", session, task_id: task?.id, handover_path: note.path, closed });
    return note;
  });
}

export async function saveCheckpoint(env: Environment, { body, fields, session }: NoteToSave): Promise<Note> {
  const checkout = await env.checkout();
  const changed = await checkout.changes.paths();
  return checkout.state.locked("task", async () => {
    const current = taskIfReadable(checkout, env.terminal.notice);
    const task = isActive(current) ? current : undefined;
    const note = writeNote(checkout, "checkpoint", env.now(), { body, fields, task, changed, owner: ownerOf(env) });
    await logEvent(env, { event: "task.checkpoint", session, task_id: task?.id, checkpoint_path: note.path });
    if (task) updateTask(checkout.state, task, { checkpoint_at: timestamp(env.now()) });
    return note;
  });
}

export function checkTaskInput({ close, no_task }: { close?: boolean; no_task?: boolean }): void {
  if (!close || !no_task) return;
  throw new Failure("usage", "usage", "--close is about the task that --no-task leaves out. Give one of them.");
}
