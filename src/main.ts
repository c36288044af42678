#!/usr/bin/env node
import { createRequire } from "node:module";

// Importing `node:process` would open all three standard streams, which takes longer than the banner does.
const process: NodeJS.Process = createRequire(import.meta.url)("node:process");
const argv = process.argv.slice(2);

/** Agents and shells run two commands all day, so each of those is bundled alone, as one file. */
function entry(): Promise<{ runCommandLine(argv: string[]): Promise<number> }> {
  const wantsHelp = argv.includes("--help") || argv.includes("-h");
  if (!wantsHelp && argv[0] === "preflight") return import("./surfaces/cli/banner.alone.ts");
  if (!wantsHelp && argv[0] === "capture" && argv[1] === "session") return import("./surfaces/cli/hook.alone.ts");
  return import("./surfaces/cli/run.ts");
}

process.exitCode = await (await entry()).runCommandLine(argv);
