// Starts the automatic sync, in a process that outlives the hook. A hook itself never waits on the network.
import { spawn } from "node:child_process";
import { minutesSince, timestamp } from "../../core/time.ts";
import type { Environment } from "../../host/environment.ts";
import { selfCommand } from "../../host/self.ts";

export const OCCASIONS = ["start", "turn", "handover", "end"] as const;
export type Occasion = typeof OCCASIONS[number];

/** Holds the time of the last start. */
const STARTED = "auto-sync-started";
const TURN_INTERVAL_MINUTES = 15;

/** Does nothing unless `majordomus.autoSync` is on. A failure to start is left for the next occasion. */
export async function startAutoSync(env: Environment, occasion: Occasion): Promise<void> {
  try {
    if (!(await env.config()).isOn("majordomus.autosync")) return;
    const { state, top } = await env.checkout();
    const minutes = minutesSince(state.read(STARTED)?.trim(), env.now()) ?? Infinity;
    if (occasion === "turn" && Math.abs(minutes) < TURN_INTERVAL_MINUTES) return;
    state.replace(STARTED, `${timestamp(env.now())}\n`);
    const command = [...selfCommand(), "continuity", "auto-sync", "--occasion", occasion];
    // A shell lets go of it, since Deno 1 ends even a detached child when it exits.
    const options = { cwd: top, env: env.variables, detached: true, stdio: "ignore" } as const;
    const shell = spawn("/bin/sh", ["-c", "trap '' HUP; \"$@\" &", "sh", ...command], options);
    await new Promise((done) => shell.on("error", done).on("exit", done));
  } catch {
    // What stays unpublished shows in the next briefing.
  }
}
