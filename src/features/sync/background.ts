// Wakes the clone's watcher, the background process that runs automatic sync, and starts one if none is running.
import { cannotSync, isWithheld, WATCHER_ID } from "../../host/environment.ts";
import type { Variables } from "../../host/git/variables.ts";
import { startInBackground } from "../../host/self.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { noteVisit } from "../../workspace/state/activity.ts";
import { callersIn } from "../../workspace/state/episodes.ts";
import { checkoutName, WatcherFiles } from "../../workspace/state/watcher.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** `arrival` is a start with hands-off on, the only occasion that resumes. `steps` is a change of a to-do list. */
export const OCCASIONS = ["start", "arrival", "turn", "steps", "handover", "end"] as const;
export type Occasion = typeof OCCASIONS[number];

export const AUTO_SYNC_LIMIT_MS = 180_000;

/** Left by a command that could not wake the watcher, as in a sandbox. The next hook does it instead. */
const WAKE_OWED = "auto-sync-owed";

/** With no session open here the watcher lets go after each round, and a run of tools must not start one apiece. */
const TOOL_GAP_MS = 15_000;

/** The new watcher takes the place of any that is running. */
export function startWatcher(
  files: WatcherFiles,
  top: string,
  variables: Variables,
  ...flags: string[]
): Promise<void> {
  const words = ["continuity", "auto-sync", "--watch", ...flags];
  return startInBackground(words, top, { ...variables, [WATCHER_ID]: files.appoint() });
}

/** The watcher finds a tool's edits by itself, as long as it is running and has this checkout in view. */
function needsNoWake(workspace: Workspace, files: WatcherFiles): boolean {
  const name = checkoutName(workspace);
  const [wake, report] = [files.wakeOf(name), files.reportOf(name)];
  if (wake?.top !== workspace.top) return false;
  if (report?.answered !== wake.id || report.isWatched) return files.isRunning();
  return Math.abs(workspace.now().getTime() - wake.at) < TOOL_GAP_MS;
}

/**
 * Whether the watcher will act, which needs `majordomus.autoSync`. A failure is left for the next occasion. A session's
 * start always brings a new watcher, which has the newest program, credentials and variables to screen for.
 */
export async function startAutoSync(workspace: Workspace, occasion: Occasion | "tool"): Promise<boolean> {
  try {
    const { config, checkoutState, top, variables } = workspace;
    if (!isSwitchedOn(config, "autoSync")) return false;
    // The agent may leave this branch again before the watcher next looks.
    noteVisit(workspace);
    if (cannotSync(workspace, variables) || isWithheld(variables)) {
      checkoutState.replace(WAKE_OWED, "");
      return false;
    }
    const files = new WatcherFiles(workspace);
    if (checkoutState.has(WAKE_OWED)) checkoutState.remove(WAKE_OWED);
    else if (occasion === "tool" && needsNoWake(workspace, files)) return true;
    // The wake comes before the look at the lock. A watcher that is ending does the two the other way round.
    files.wake(checkoutName(workspace), {
      top,
      at: workspace.now().getTime(),
      settles: occasion === "steps",
      session: callersIn(variables)[0]?.providerSession,
    });
    if (occasion === "arrival") await startWatcher(files, top, variables, "--occasion", occasion);
    else if (occasion === "start" || !files.isRunning()) await startWatcher(files, top, variables);
    return true;
  } catch {
    // What stays unpublished shows in the next briefing.
    return false;
  }
}
