// The entry of dist/chunks/queries.js. These commands only read the store, so they need little of the rest.
import type { Registry } from "../../operations/registry.ts";
import { runAlone } from "./perform.ts";

const QUERIES: Registry = {
  "status": () => import("../../operations/status.ts"),
  "continuity status": () => import("../../operations/continuity/status.ts"),
  "continuity verify": () => import("../../operations/continuity/verify.ts"),
};

/** `argv` starts with one of these commands. */
export async function runCommandLine(argv: string[]): Promise<number> {
  const command = argv[0] === "continuity" ? `continuity ${argv[1]}` : argv[0];
  return runAlone((await QUERIES[command]()).default, argv);
}
