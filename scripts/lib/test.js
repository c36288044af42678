// Runs each uvu file in a process of its own, several at once, and adds up their counts.
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import process from "node:process";
import { parseArgs, stripVTControlCharacters } from "node:util";
import { buildTest } from "./test-build.js";
import { chooseRuns, needsOnlyGit } from "./test-files.js";
import { folderInMemory } from "./test-scratch.js";

const RUNTIMES = {
  node: async (file) => [process.execPath, "--enable-source-maps", await buildTest(file)],
  deno: (file) => ["node_modules/.bin/deno", "run", "-A", file],
};

const { values: flags, positionals: parts } = readArguments();
const runtimes = Object.keys(RUNTIMES).filter((runtime) => flags[runtime]);
const runs = chooseRuns({ parts, runtimes, isThorough: flags.thorough ?? false });
const memory = folderInMemory();
let ended = 0;
const totals = { passed: 0, failed: 0, skipped: 0 };
const failures = [];

function readArguments() {
  const options = Object.fromEntries(["node", "deno", "thorough", "list"].map((name) => [name, { type: "boolean" }]));
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch {
    console.error("Usage: scripts/test [--node | --deno] [--list] [--thorough | PART...]");
    process.exit(2);
  }
}

/** Gives `[error, output]`. */
async function execute({ runtime, file }) {
  const [program, ...words] = await RUNTIMES[runtime](file);
  // Deno's permissions shut out /dev, an agent's sandbox has its own, and installs are large.
  const suitsMemory = memory && runtime === "node" && needsOnlyGit(file);
  const env = { ...process.env, ...suitsMemory && { TMPDIR: memory } };
  const options = { env, maxBuffer: 2 ** 28, timeout: 20 * 60_000 };
  return new Promise((done) =>
    execFile(program, words, options, (error, stdout, stderr) => done([error, stdout + stderr]))
  );
}

async function runFile({ runtime, file }) {
  const began = Date.now();
  const [error, output] = await execute({ runtime, file }).catch((error) => [error, error.message]);
  const figure = (name) =>
    Number(new RegExp(`^ +${name}: +(\\d+)`, "m").exec(stripVTControlCharacters(output))?.[1] ?? 0);
  const [total, passed, skipped] = ["Total", "Passed", "Skipped"].map(figure);
  // A file that crashes or runs nothing is a failure too.
  const failed = Math.max(total - passed, error || total + skipped === 0 ? 1 : 0);
  totals.passed += passed;
  totals.failed += failed;
  totals.skipped += skipped;
  const progress = `[${`${++ended}`.padStart(`${runs.length}`.length)}/${runs.length}]`;
  const figures = `${passed} in ${Math.round((Date.now() - began) / 1000)} s`;
  console.log(`${progress} ${failed ? "FAIL" : "ok  "} ${runtime} ${file} (${figures})${failed ? `\n${output}` : ""}`);
  if (failed) failures.push(`scripts/test --${runtime} ${file}`);
}

async function runAll() {
  // One more than there are cores, since a test also waits: for the disk, for a lock, or for a timeout to pass.
  const jobs = availableParallelism() + 1;
  const queue = [...runs];
  console.log(`Running ${runs.length} test files, ${jobs} at a time.`);
  await Promise.all(Array.from({ length: jobs }, async () => {
    while (queue.length > 0) await runFile(queue.shift());
  }));
  for (const command of failures) console.log(`To see a failure again: ${command}`);
  console.log(`${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ""}`);
}

// Ctrl-C ends the tests too. Leaving by `exit` removes their files.
process.on("SIGINT", () => process.exit(130));

if (flags.list) console.log(runs.map(({ runtime, file }) => `${runtime} ${file}`).join("\n"));
else await runAll();
process.exitCode = totals.failed > 0 || runs.length === 0 ? 1 : 0;
