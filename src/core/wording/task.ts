// A judgement of a task as text for a person.
import type { Breach, Judgement } from "../results/task.ts";
import { lines } from "../text.ts";
import type { Paint } from "./paint.ts";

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
