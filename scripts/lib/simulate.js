// Runs test/simulation/explore.ts as a test is run: bundled, with its repositories in memory. Arguments are passed on.
import { spawn } from "node:child_process";
import process from "node:process";
import { buildTest } from "./test-build.js";
import { folderInMemory } from "./test-scratch.js";

const memory = folderInMemory();
const words = ["--enable-source-maps", await buildTest("test/simulation/explore.ts"), ...process.argv.slice(2)];
const env = { ...process.env, ...memory && { TMPDIR: memory } };

// Ctrl-C ends the simulation too. Leaving by `exit` removes its files.
process.on("SIGINT", () => process.exit(130));
spawn(process.execPath, words, { env, stdio: "inherit" }).on("exit", (status) => process.exit(status ?? 1));
