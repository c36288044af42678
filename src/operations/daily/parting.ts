// Which handover `leave` sends: one given now, one typed in the editor, or the one that is already written.
import { Failure } from "../../core/failure.ts";
import type { Environment } from "../../host/environment.ts";
import { readContinuity } from "../../host/state/continuity.ts";
import { isDerived } from "../../host/state/notes.ts";
import { currentTask, isActive } from "../../host/state/task.ts";
import { handoverToPublish, unpublishedHandover } from "../continuity/publishable.ts";
import { authorHandover, type HandoverInput, handoverText } from "../work/author.ts";
import finish from "../work/finish.ts";

/** Gives the handover's name. */
export async function handoverToLeave(input: HandoverInput, env: Environment): Promise<string> {
  const checkout = await env.checkout();
  const waiting = unpublishedHandover(checkout, readContinuity(checkout.state));
  const editor = !waiting || isDerived(waiting);
  const text = await handoverText(input, env, { editor });
  if (text !== undefined) return (await authorHandover(text, input, env)).name;
  if (editor && env.terminal.interactive) {
    // Going on would sign an old Next Action against today's source.
    const remedy = "To send the latest handover as it is, run majordomus continuity publish, then sync.";
    throw new Failure("declined", "handover_empty", `The handover is empty, so nothing was published. ${remedy}`);
  }
  if (input.no_task) throw new Failure("usage", "usage", "--no-task is for a new handover. Give its text too.");
  const { name } = handoverToPublish(checkout, undefined, env.terminal.notice);
  if (input.close && isActive(currentTask(checkout.state))) await finish.run({ outcome: "handed_over" }, env);
  return name;
}
