#!/usr/bin/env node
import process from "node:process";
import { EXIT } from "./core/failure.ts";
import { hideBrokenKeyAgreement } from "./host/deno.ts";

const argv = process.argv.slice(2);

/**
 * Agents and shells run a few commands all day. Each of those has a small script, and need not parse all the others.
 */
function loadScript(): Promise<{ runCommandLine(argv: string[]): Promise<number> }> {
  const [first, second] = argv.includes("--help") || argv.includes("-h") ? [] : argv;
  if (first === "capture" && second === "session") {
    const isTurn = /^capture session --provider \S+ --event turn( --if-set-up)?$/.test(argv.join(" "));
    return isTurn ? import("./surfaces/cli/turn.ts") : import("./surfaces/cli/hook.ts");
  }
  if (argv.join(" ") === "mcp --tools daily --if-set-up") return import("./surfaces/cli/quick-server.ts");
  if (first === "preflight") return import("./surfaces/cli/banner.ts");
  if (first === "status" || first === "continuity" && (second === "status" || second === "verify")) {
    return import("./surfaces/cli/queries.ts");
  }
  return import("./surfaces/cli/run.ts");
}

hideBrokenKeyAgreement();
// It stays if the command never comes to an end.
process.exitCode = EXIT.internal;
// For Node this is also built as CommonJS, which starts sooner and has no `await` at the top.
loadScript().then(async ({ runCommandLine }) => process.exitCode = await runCommandLine(argv));
