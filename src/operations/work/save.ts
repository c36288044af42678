// Writes a handover or a checkpoint with its ledger line. No state of the task can stop either.
import { timestamp } from "../../core/time.ts";
import { type Checkout, DETACHED } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { type Draft, type Note, writeNote } from "../../host/state/notes.ts";
import { isActive, type Task, taskIfReadable, updateTask } from "../../host/state/task.ts";
import { logEvent, ownerOf } from "../log.ts";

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

/** A finished task goes with one more handover on its branch, which carries its outcome. Later work is not its. */
function awaitsHandover({ state, branch = DETACHED }: Checkout, task: Task): boolean {
  for (const entry of entriesHolding(state, `"${task.id}"`)) {
    if (entry.task_id !== task.id) continue;
    if (entry.event === "task.handed_over") return false;
    if (entry.event === "task.finished") return entry.branch === branch;
  }
  return false;
}

export async function saveHandover(env: Environment, handover: HandoverToSave): Promise<Note> {
  const { body, fields, session, close, noTask } = handover;
  const checkout = await env.checkout();
  const changed = await changedPaths(checkout.git);
  return checkout.state.locked("task", async () => {
    const current = noTask ? undefined : taskIfReadable(checkout.state, env.terminal.notice);
    const task = current && (current.outcome === "active" || awaitsHandover(checkout, current)) ? current : undefined;
    const closed = close === true && isActive(task);
    const note = writeNote(checkout, "handover", env.now(), { body, fields, task, changed, owner: ownerOf(env) });
    const entry = { event: "task.handed_over", task_id: task?.id, handover_path: note.path, closed };
    await logEvent(env, { ...entry, ...session && { session } });
    if (isActive(task)) {
      updateTask(checkout.state, { checkpoint_at: timestamp(env.now()), ...closed && { outcome: "handed_over" } });
    }
    return note;
  });
}

export async function saveCheckpoint(env: Environment, { body, fields, session }: NoteToSave): Promise<Note> {
  const checkout = await env.checkout();
  const changed = await changedPaths(checkout.git);
  return checkout.state.locked("task", async () => {
    const current = taskIfReadable(checkout.state, env.terminal.notice);
    const task = isActive(current) ? current : undefined;
    const note = writeNote(checkout, "checkpoint", env.now(), { body, fields, task, changed, owner: ownerOf(env) });
    const entry = { event: "task.checkpoint", task_id: task?.id, checkpoint_path: note.path };
    await logEvent(env, { ...entry, ...session && { session } });
    if (task) updateTask(checkout.state, { checkpoint_at: timestamp(env.now()) });
    return note;
  });
}
