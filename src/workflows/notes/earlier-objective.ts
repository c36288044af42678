import { objectiveIn } from "../../core/briefing/derived.ts";
import type { TypedHandover } from "../../core/handover/read-handover.ts";
import type { Environment } from "../../host/environment.ts";
import { resolveNotes, spokenBy } from "../../host/state/resolution.ts";
import { isActive, taskIfReadable } from "../../host/state/task.ts";
import { NoteTrust } from "../../host/trust/notes.ts";
import { mayRepeat } from "../../host/trust/repeatable.ts";
import { withdrawnIfKnown } from "../../host/trust/withdrawn-words.ts";

export const FROM_EARLIER = "the previous handover's";

/** The Objective for a handover that states none: the active task's title, else that of the branch's last handover. */
export async function earlierObjective(
  env: Environment,
  { no_task }: { no_task?: boolean },
): Promise<TypedHandover["objective"]> {
  const checkout = await env.checkout();
  const withdrawn = await withdrawnIfKnown(env);
  const task = no_task ? undefined : withdrawn.taskUnlessWithdrawn(taskIfReadable(checkout, () => {}));
  if (isActive(task)) return { text: task.title, from: "the task" };
  const found = resolveNotes(checkout, "handover", undefined);
  const note = found && spokenBy(found);
  const text = note && await mayRepeat(note, withdrawn, new NoteTrust(env)) && objectiveIn(note.body);
  return text ? { text, from: FROM_EARLIER } : undefined;
}
