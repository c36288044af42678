// Starts the automatic sync, in a process that outlives the hook.
import { minutesSince, timestamp } from "../../core/time.ts";
import { cannotSync } from "../../host/environment.ts";
import { startInBackground } from "../../host/self.ts";
import { isHandsOff, isSwitchedOn } from "../../host/settings/personal.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** `arrival` is a start with hands-off on, the only occasion that resumes. `steps` is a change of a to-do list. */
export const OCCASIONS = ["start", "arrival", "turn", "steps", "handover", "end"] as const;
export type Occasion = typeof OCCASIONS[number];

/** Holds the time of the last start. */
const STARTED = "auto-sync-started";
const TURN_INTERVAL_MINUTES = 15;
/** A lid closes with no hook to say so, and whatever was not sent by then stays behind. */
const HANDS_OFF_INTERVAL_MINUTES = 2;

export const AUTO_SYNC_LIMIT_MS = 180_000;

/** Whether it was started, which needs `majordomus.autoSync`. A failure to start is left for the next occasion. */
export async function startAutoSync(workspace: Workspace, occasion: Occasion): Promise<boolean> {
  try {
    const { config, checkoutState, top, variables } = workspace;
    if (!isSwitchedOn(config, "autoSync")) return false;
    if (cannotSync(workspace, variables)) {
      // The next hook runs outside the sandbox, and with no time on record it syncs at once.
      checkoutState.remove(STARTED);
      return false;
    }
    const minutes = minutesSince(checkoutState.read(STARTED)?.trim(), workspace.now()) ?? Infinity;
    const interval = isHandsOff(config) ? HANDS_OFF_INTERVAL_MINUTES : TURN_INTERVAL_MINUTES;
    if (occasion === "turn" && Math.abs(minutes) < interval) return false;
    checkoutState.replace(STARTED, `${timestamp(workspace.now())}\n`);
    await startInBackground(["continuity", "auto-sync", "--occasion", occasion], top, variables);
    return true;
  } catch {
    // What stays unpublished shows in the next briefing.
    return false;
  }
}
