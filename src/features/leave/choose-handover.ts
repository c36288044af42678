// Chooses the handover that `leave` sends: one given now, one typed in the editor, or the one last saved.
import { Failure } from "../../core/failure.ts";
import { textField } from "../../core/state/fields.ts";
import { NO_COMMIT } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import { isCarried, isDerived, notesOnBranch } from "../../workspace/state/notes.ts";
import { currentTask, isActive } from "../../workspace/state/task.ts";
import { NoteTrust } from "../../workspace/trust/resumed-words.ts";
import { WithdrawnWords } from "../../workspace/trust/withdrawn-words.ts";
import { deriveHandover } from "../notes/derive.ts";
import { changedSince } from "../notes/detect-changes.ts";
import type { Written } from "../notes/fit.ts";
import { authorHandover, type HandoverInput, typedHandover } from "../notes/write-handover.ts";
import { haveReadersChanged, type PrivacyInput } from "../privacy/record.ts";
import { finishTask } from "../tasks/finish.ts";
import { handoverToPublish, unpublishedHandover } from "./saved-handover.ts";

/**
 * If work went on after the last handover, derives a new one that repeats its text and adds what has happened since.
 */
async function bringUpToDate(env: Environment, isForNewReaders: boolean): Promise<void> {
  const checkout = await env.checkout();
  // An agent's to-do list may have changed since, or be all that there is.
  await deriveHandover(env, { onlyForSteps: true, repeatsHistory: true });
  const [latest] = notesOnBranch(checkout, "handover");
  if (!latest) return;
  const isWithdrawn = (await WithdrawnWords.read(env)).bars(latest);
  const isBehind = isCarried(latest)
    ? isForNewReaders || changedSince(checkout, latest, await checkout.changes.paths())
    : latest.fields.head !== (checkout.head ?? NO_COMMIT) || (await new NoteTrust(env).of(latest)).withheld;
  if (!isBehind && !isWithdrawn) return;
  const task = isCarried(latest) ? undefined : textField(latest.fields, "task_id");
  await deriveHandover(env, { always: true, repeatsHistory: true, taskId: task === "none" ? undefined : task });
  if (isForNewReaders) return;
  env.terminal.notice(
    isWithdrawn
      ? "note: What was withdrawn is left out, so this handover may say little. Write a new one with majordomus leave --next."
      : "note: The last handover is older than this work. It goes under its own date, with what has happened since.",
  );
}

/** Gives the handover that was written now, or the name of the one to publish. */
export async function handoverToLeave(
  input: HandoverInput & PrivacyInput,
  env: Environment,
): Promise<{ written?: Written; handover?: string }> {
  const checkout = await env.checkout();
  const waiting = unpublishedHandover(checkout, readContinuity(checkout.state));
  // After a device has been paired, a bare `leave` sends it the work as it stands.
  const isForNewReaders = await haveReadersChanged(env, input);
  const editor = input.public || (!waiting || isDerived(waiting)) && !isForNewReaders;
  const typed = await typedHandover(input, env, { editor });
  if (typed !== undefined) return { written: await authorHandover(typed, input, env) };
  if (editor && env.terminal.interactive) {
    // Backing out of the editor is how a person says no.
    const remedy = "To send the latest handover as it is, run majordomus continuity publish, then sync.";
    throw new Failure("declined", "handover_empty", `The handover is empty, so nothing was published. ${remedy}`);
  }
  if (input.no_task) throw new Failure("usage", "usage", "--no-task is for a new handover. Give its text too.");
  await bringUpToDate(env, isForNewReaders);
  const { name } = handoverToPublish(checkout, undefined, env.terminal.notice);
  if (input.close && isActive(currentTask(checkout))) await finishTask(env, { outcome: "handed_over" });
  return { handover: name };
}
