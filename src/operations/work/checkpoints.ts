// This branch's checkpoints as the commands show them.
import * as v from "valibot";
import { textField } from "../../core/local/fields.ts";
import { minutesSince } from "../../core/time.ts";
import type { Environment } from "../../host/environment.ts";
import { isDerived, notesOnBranch } from "../../host/state/notes.ts";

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

export const NO_CHECKPOINT = "This branch has no checkpoint. Write one with majordomus checkpoint.";

/** At most `most`, latest first. A damaged file is reported and skipped. */
export async function latestCheckpoints(env: Environment, most: number): Promise<CheckpointView[]> {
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
