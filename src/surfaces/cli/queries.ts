// The entry of dist/chunks/queries.js. These commands only read the store, so they need little of the rest.
import type { Registry } from "../../features/registry.ts";
import { runAlone } from "./perform.ts";
import { route } from "./route.ts";

const QUERIES: Registry = {
  "status": () => import("../../features/status/commands.ts").then((loaded) => loaded.statusCommand),
  "status --all": () => import("../../features/status/all-command.ts").then((loaded) => loaded.statusAllCommand),
  "continuity status": () =>
    import("../../features/status/commands.ts").then((loaded) => loaded.continuityStatusCommand),
  "continuity verify": () =>
    import("../../features/verify/command.ts").then((loaded) => loaded.continuityVerifyCommand),
};

/** `argv` starts with one of these commands. */
export async function runCommandLine(argv: string[]): Promise<number> {
  const { command, rest } = route(argv, Object.keys(QUERIES));
  return runAlone(await QUERIES[command!](), [...command!.split(" "), ...rest]);
}
