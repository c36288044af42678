// The entry of dist/chunks/queries.js. These commands only read the store, so they need little of the rest.
import type { Registry } from "../../features/registry.ts";
import { runAlone } from "./perform.ts";

const QUERIES: Registry = {
  "status": () => import("../../features/status/commands.ts").then((loaded) => loaded.statusCommand),
  "continuity status": () =>
    import("../../features/status/commands.ts").then((loaded) => loaded.continuityStatusCommand),
  "continuity verify": () =>
    import("../../features/verify/command.ts").then((loaded) => loaded.continuityVerifyCommand),
};

/** `argv` starts with one of these commands. */
export async function runCommandLine(argv: string[]): Promise<number> {
  const command = argv[0] === "continuity" ? `continuity ${argv[1]}` : argv[0];
  return runAlone(await QUERIES[command](), argv);
}
