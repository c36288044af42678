// How this clone's last sync failed, and whether automatic sync is pausing for it.
import { type FailedSync, minutesLeft } from "../../core/hosts/failed-sync.ts";
import { shortDigest } from "../../host/digest.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { type ContinuityState, readContinuity } from "../state/continuity.ts";
import type { Workspace } from "../workspace.ts";

const KEYS = /^(credential\.|url\.|remote\..*url$|.*\.email$|core\.(askpass|sshcommand)$|majordomus\.(ref|remote)$)/s;

/** An editor gives each of its windows another way to ask for a password, which ends when the window closes. */
const VARIABLES = ["GIT_ASKPASS", "VSCODE_GIT_IPC_HANDLE", "SSH_AUTH_SOCK", "GIT_SSH_COMMAND"];

/** A digest of what decides where git goes, and as whom. */
export function loginSettings({ config, variables }: Workspace): string {
  const settings = config.keys().filter((key) => KEYS.test(key)).map((key) => [key, config.all(key)]);
  return shortDigest(JSON.stringify([settings, VARIABLES.map((name) => variables[name])]), 16);
}

export function failedSync(workspace: Workspace, { last_sync }: ContinuityState): FailedSync | undefined {
  if (last_sync?.outcome !== "unreachable" && last_sync?.outcome !== "rejected") return undefined;
  const { remote, outcome, cause, pause } = last_sync;
  const paused_minutes = isSwitchedOn(workspace.config, "autoSync") ? minutesLeft(pause, workspace.now()) : undefined;
  return { remote, outcome, cause, paused_minutes };
}

/** What the background is not to try for now. A host that has only refused a push is still read. */
export function pausedNow(workspace: Workspace): "all" | "pushes" | undefined {
  const { outcome, pause } = readContinuity(workspace.state).last_sync ?? {};
  if (minutesLeft(pause, workspace.now()) === undefined || pause!.settings !== loginSettings(workspace)) {
    return undefined;
  }
  return outcome === "unreachable" ? "all" : "pushes";
}
