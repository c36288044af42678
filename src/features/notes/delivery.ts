// Tells whoever saved a note whether it is on its way to other machines. Saving never waits for a remote, so no reply
// may say that it has arrived.
import * as v from "valibot";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { noteVisit } from "../../workspace/state/activity.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { startAutoSync } from "../sync/background.ts";

const Delivery = v.object({
  /** `sending` says that automatic sync has started, and not that it will succeed. */
  state: v.picklist(["sending", "not_sent"]),
  message: v.string(),
});
type Delivery = v.InferOutput<typeof Delivery>;

export const SavedNote = v.object({ path: v.string(), name: v.string(), delivery: Delivery });
export type SavedNote = v.InferOutput<typeof SavedNote>;

/** The message goes to the terminal too, since standard output has only the note's path. */
function announce({ terminal }: Workspace, state: Delivery["state"], message: string): Delivery {
  terminal.notice(message);
  return { state, message };
}

const isAutomatic = ({ config }: Workspace): boolean => isSwitchedOn(config, "autoSync");

/** Wakes the automatic sync, if that is on. `isBarred` says that the text holds what no record may. */
export async function deliverHandover(workspace: Workspace, { isBarred = false } = {}): Promise<Delivery> {
  noteVisit(workspace);
  const hasStarted = await startAutoSync(workspace, "handover");
  const stays = (why: string): Delivery =>
    announce(workspace, "not_sent", `The handover is saved, and not sent. ${why}`);
  if (isBarred) return stays("Write it again without what the warning names.");
  if (!isAutomatic(workspace)) return stays("To send it, run majordomus leave.");
  if (ownIfKnown(workspace) === undefined) return stays("This clone has no remote to send it to.");
  if (!hasStarted) return stays("Automatic sync sends it at the agent's next hook.");
  const message =
    "The handover is saved, and automatic sync is sending it. majordomus status shows what has not gone yet.";
  return announce(workspace, "sending", message);
}

export function deliverCheckpoint(workspace: Workspace): Delivery {
  const how = isAutomatic(workspace)
    ? "Automatic sync sends handovers, and one that it writes quotes the start of this."
    : "To reach another machine, write a handover with majordomus leave.";
  return announce(workspace, "not_sent", `The checkpoint is saved, and not sent. ${how}`);
}
