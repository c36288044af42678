// Tries the launcher as a hook would, for `doctor`.
import { spawnSync } from "node:child_process";
import { VERSION } from "../core/version.ts";
import type { Variables } from "./git/variables.ts";
import { launcherCommand, launcherPath, programAt, programOnPath } from "./launcher.ts";
import { PLATFORM } from "./platform.ts";

/** Which program a hook finds: this release, another one, or none. One that is only on the PATH is not run. */
export function programOfHooks(variables: Variables): "this" | "other" | "none" {
  const launcher = programAt(launcherPath(variables));
  if (!launcher) return programOnPath("majordomus", variables) ? "this" : "none";
  const [program, ...args] = launcherCommand(launcher, PLATFORM);
  const found = spawnSync(program, [...args, "--version"], { env: variables, encoding: "utf8", timeout: 10_000 });
  if (found.status !== 0) return "none";
  return found.stdout.trim() === `majordomus ${VERSION}` ? "this" : "other";
}
