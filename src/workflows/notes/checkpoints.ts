// Writes and reads this branch's checkpoints.
import type { Divergence } from "../../core/briefing/facts.ts";
import { Failure } from "../../core/failure.ts";
import { checkpointBody } from "../../core/notes/checkpoint.ts";
import { textField } from "../../core/notes/fields.ts";
import type { CheckpointView } from "../../core/results/notes.ts";
import { minutesSince } from "../../core/time.ts";
import type { Environment } from "../../host/environment.ts";
import { divergenceOf } from "../../host/git/ancestry.ts";
import { bounded, readGiven } from "../../host/given-text.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { isDerived, type Note, notesOnBranch } from "../../host/state/notes.ts";
import { relativeText } from "./relative-paths.ts";
import { saveCheckpoint } from "./save.ts";

/** At most `most`, latest first. A damaged file is reported and skipped. */
async function latestCheckpoints(env: Environment, most: number): Promise<CheckpointView[]> {
  const report = (path: string): void => env.terminal.notice(`warning: ${path} is damaged, so it was skipped.`);
  const views: CheckpointView[] = [];
  for (const note of notesOnBranch(await env.checkout(), "checkpoint", report)) {
    const { path, fields, body } = note;
    const [created_at, task, branch, head] = ["created_at", "task_id", "branch", "head"]
      .map((key) => textField(fields, key));
    const age_minutes = minutesSince(created_at, env.now());
    const derived = isDerived(note);
    views.push({
      path,
      created_at,
      age_minutes,
      task: task === "none" ? undefined : task,
      branch,
      head,
      derived,
      body,
    });
    if (views.length === most) break;
  }
  return views;
}

function given({ body, file }: { body?: string; file?: string }, env: Environment): string | Promise<string> {
  if (body !== undefined && file !== undefined) throw new Failure("usage", "usage", "Give --body or --file, not both.");
  if (body !== undefined) return bounded(body);
  if (file === undefined && env.terminal.interactive) env.terminal.notice("Type the checkpoint, then Ctrl-D.");
  return readGiven(file ?? "-", env);
}

export async function writeCheckpoint(
  env: Environment,
  input: { body?: string; file?: string },
): Promise<Pick<Note, "path" | "name">> {
  const { checkpointMaxLines } = await readPolicy(await env.checkout());
  const body = await relativeText(checkpointBody(await given(input, env), checkpointMaxLines), env);
  const { path, name } = await saveCheckpoint(env, { body });
  return { path, name };
}

export async function listCheckpoints(
  env: Environment,
  { limit = 20 }: { limit?: number },
): Promise<{ checkpoints: CheckpointView[]; more: boolean }> {
  const found = await latestCheckpoints(env, limit + 1);
  return { checkpoints: found.slice(0, limit), more: found.length > limit };
}

export async function showCheckpoint(
  env: Environment,
): Promise<{ checkpoint: CheckpointView & { divergence: Divergence } | null }> {
  const [newest] = await latestCheckpoints(env, 1);
  return { checkpoint: newest ? { ...newest, divergence: await divergenceOf(await env.checkout(), newest) } : null };
}
