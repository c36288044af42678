// Runs each uvu file in a process of its own, several at once, and adds up their counts.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import process from "node:process";
import { stripVTControlCharacters } from "node:util";

const RUNTIMES = {
  node: [process.execPath, "--import", "tsx"],
  deno: ["node_modules/.bin/deno", "run", "-A"],
};

/** These folders need more than git, and have scripts of their own. */
const ELSEWHERE = /^test\/(agents|install|browser|system)\//;

const args = process.argv.slice(2);
const parts = args.filter((word) => !word.startsWith("--"));
const named = Object.keys(RUNTIMES).filter((runtime) => args.includes(`--${runtime}`));
const files = readdirSync("test", { recursive: true }).map((name) => `test/${name}`).sort()
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => parts.length > 0 ? parts.some((part) => path.includes(part)) : !ELSEWHERE.test(path));
const queue = (named.length > 0 ? named : Object.keys(RUNTIMES)).flatMap((runtime) =>
  files.map((file) => [runtime, file])
);
const totals = { passed: 0, failed: 0, skipped: 0 };

async function runFile(runtime, file) {
  const [program, ...flags] = RUNTIMES[runtime];
  const [error, output] = await new Promise((done) => {
    const options = { maxBuffer: 2 ** 28, timeout: 20 * 60_000 };
    execFile(program, [...flags, file], options, (error, stdout, stderr) => done([error, stdout + stderr]));
  });
  const figure = (name) =>
    Number(new RegExp(`^ +${name}: +(\\d+)`, "m").exec(stripVTControlCharacters(output))?.[1] ?? 0);
  const [total, passed, skipped] = ["Total", "Passed", "Skipped"].map(figure);
  // A file that crashes or runs nothing is a failure too.
  const failed = Math.max(total - passed, error || total + skipped === 0 ? 1 : 0);
  totals.passed += passed;
  totals.failed += failed;
  totals.skipped += skipped;
  console.log(failed ? `FAIL ${runtime} ${file}\n${output}` : `ok   ${runtime} ${file} (${passed})`);
}

await Promise.all(Array.from({ length: availableParallelism() }, async () => {
  while (queue.length > 0) await runFile(...queue.shift());
}));
console.log(`${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ""}`);
process.exitCode = totals.failed > 0 || files.length === 0 ? 1 : 0;
