#!/usr/bin/env node
import process from "node:process";
import { hideBrokenKeyAgreement } from "./host/deno-version.ts";

const argv = process.argv.slice(2);

/** Agents and shells run a few commands all day, so each of those loads only a small script. */
function entry(): Promise<{ runCommandLine(argv: string[]): Promise<number> }> {
  const [first, second] = argv.includes("--help") || argv.includes("-h") ? [] : argv;
  if (first === "capture" && second === "session") {
    const isTurn = /^capture session --provider \S+ --event turn$/.test(argv.join(" "));
    return isTurn ? import("./surfaces/cli/turn.ts") : import("./surfaces/cli/hook.alone.ts");
  }
  if (first === "preflight") return import("./surfaces/cli/banner.alone.ts");
  if (first === "status" || first === "continuity" && (second === "status" || second === "verify")) {
    return import("./surfaces/cli/queries.alone.ts");
  }
  return import("./surfaces/cli/commands.alone.ts");
}

hideBrokenKeyAgreement();
process.exitCode = await (await entry()).runCommandLine(argv);
