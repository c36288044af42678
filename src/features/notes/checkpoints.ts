// Writes and reads this branch's checkpoints.
import * as v from "valibot";
import type { Divergence } from "../../core/briefing/facts.ts";
import { Failure } from "../../core/failure.ts";
import { checkpointBody } from "../../core/handover/problems.ts";
import { textField } from "../../core/state/fields.ts";
import { minutesSince } from "../../core/time.ts";
import { bounded, readGiven } from "../../host/invocation.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { isDerived, notesOnBranch } from "../../workspace/state/notes.ts";
import { divergenceOf, shownBranch, type Workspace } from "../../workspace/workspace.ts";
import { deliverCheckpoint, type SavedNote } from "./delivery.ts";
import { deriveCheckpoint } from "./derive.ts";
import { relativeText, saveCheckpoint } from "./save.ts";

export const CheckpointView = v.object({
  path: v.string(),
  created_at: v.optional(v.string()),
  age_minutes: v.optional(v.number()),
  task: v.optional(v.string()),
  branch: v.optional(v.string()),
  head: v.optional(v.string()),
  derived: v.boolean(),
  body: v.string(),
});
export type CheckpointView = v.InferOutput<typeof CheckpointView>;

/** At most `most`, latest first. A damaged file is reported and skipped. */
function latestCheckpoints(workspace: Workspace, most: number): CheckpointView[] {
  const report = (path: string): void => workspace.terminal.notice(`warning: ${path} is damaged, so it was skipped.`);
  const views: CheckpointView[] = [];
  for (const note of notesOnBranch(workspace, "checkpoint", report)) {
    const { path, fields, body } = note;
    const [created_at, task, branch, head] = ["created_at", "task_id", "branch", "head"]
      .map((key) => textField(fields, key));
    views.push({
      path,
      created_at,
      age_minutes: minutesSince(created_at, workspace.now()),
      task: task === "none" ? undefined : task,
      branch: branch && shownBranch(branch),
      head,
      derived: isDerived(note),
      body,
    });
    if (views.length === most) break;
  }
  return views;
}

function givenText({ body, file }: { body?: string; file?: string }, workspace: Workspace): string | Promise<string> {
  if (body !== undefined && file !== undefined) throw new Failure("usage", "usage", "Give --body or --file, not both.");
  if (body !== undefined) return bounded(body);
  if (file === undefined && workspace.terminal.interactive) {
    workspace.terminal.notice("Type the checkpoint, then Ctrl-D.");
  }
  return readGiven(file ?? "-", workspace);
}

export async function writeCheckpoint(
  workspace: Workspace,
  input: { body?: string; file?: string },
): Promise<SavedNote> {
  const { checkpointMaxLines } = await readPolicy(workspace);
  const body = relativeText(checkpointBody(await givenText(input, workspace), checkpointMaxLines), workspace);
  const { path, name } = await saveCheckpoint(workspace, { body });
  return { path, name, delivery: deliverCheckpoint(workspace) };
}

export function listCheckpoints(
  workspace: Workspace,
  { limit = 20 }: { limit?: number },
): { checkpoints: CheckpointView[]; more: boolean } {
  const found = latestCheckpoints(workspace, limit + 1);
  return { checkpoints: found.slice(0, limit), more: found.length > limit };
}

export async function showCheckpoint(
  workspace: Workspace,
): Promise<{ checkpoint: CheckpointView & { divergence: Divergence } | null }> {
  const [newest] = latestCheckpoints(workspace, 1);
  return { checkpoint: newest ? { ...newest, divergence: await divergenceOf(workspace, newest) } : null };
}

export async function deriveCheckpointNow(workspace: Workspace): Promise<SavedNote> {
  const { path, name } = await deriveCheckpoint(workspace, { policy: await readPolicy(workspace) });
  return { path, name, delivery: deliverCheckpoint(workspace) };
}
