import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Invocation } from "./invocation.ts";

/**
 * Runs a command line that the user typed, in the folder where they typed it, and gives its exit status.
 * What it prints goes beside our result, never into it.
 */
export function runVerifyCommand(command: string, { directory, variables, terminal }: Invocation): Promise<number> {
  const child = spawn(command, { shell: true, cwd: directory, env: variables, stdio: ["ignore", "pipe", "pipe"] });
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", terminal.notice);
  return new Promise((done) => child.on("error", () => done(-1)).on("close", (status) => done(status ?? -1)));
}
