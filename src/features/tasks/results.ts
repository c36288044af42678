// The results of starting a task and of holding it to its contract, and what a person is told of them.
import * as v from "valibot";
import { lines, type Paint } from "../../core/text.ts";

export const Breach = v.object({
  code: v.picklist(["different_context", "diverged", "scope", "open_question", "verification"]),
  message: v.string(),
});
export type Breach = v.InferOutput<typeof Breach>;

export const Judgement = v.object({
  branch: v.string(),
  task: v.optional(v.string()),
  /** Why no task judged it. */
  unjudged: v.optional(v.string()),
  blockers: v.array(Breach),
  warnings: v.array(Breach),
});
export type Judgement = v.InferOutput<typeof Judgement>;

export const Started = v.object({
  id: v.string(),
  title: v.string(),
  profile: v.string(),
  owner: v.string(),
  scope: v.array(v.string()),
  path: v.string(),
});
export type Started = v.InferOutput<typeof Started>;

export const TASK_OUTCOMES = ["completed", "partial", "blocked", "no_match", "failed", "handed_over"] as const;

export const Finished = v.object({
  finished: v.boolean(),
  task: v.string(),
  outcome: v.picklist(TASK_OUTCOMES),
  unmet: v.array(Breach),
});
export type Finished = v.InferOutput<typeof Finished>;

export const breachLines = (breaches: Breach[], label: string): string[] =>
  breaches.map(({ code, message }) => `  ${label}: ${message} [${code}]`);

export function judgementText({ branch, task, unjudged, blockers, warnings }: Judgement, paint: Paint): string {
  const verdict = blockers.length > 0 ? paint("red", "refused") : paint("green", "passed");
  return lines(
    `${branch}: ${verdict} (${unjudged ?? `task ${task}`})`,
    breachLines(blockers, paint("red", "blocker")),
    breachLines(warnings, paint("yellow", "warning")),
  );
}

export function unmetText(task: string | undefined, unmet: Breach[], paint: Paint): string {
  return lines(
    `${task ? `Task ${task}` : "The task"} is not completed, and stays as it was.`,
    breachLines(unmet, paint("red", "blocker")),
    task && "To end it anyway, run majordomus finish --outcome partial.",
  );
}
