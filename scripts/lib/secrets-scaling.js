// Times every pattern on bodies built to make it backtrack, at a quarter of the largest size and at the whole.
import process from "node:process";
import { BOUNDS } from "../../src/core/record/format.ts";
import { findUnportable, FROZEN_SHAPES, offsetsOf } from "../../src/core/record/portability.ts";
import { ownPathShapes, PROFILE_SHAPES } from "../../src/core/screening/surroundings.ts";
import { UNMARKED_SHAPES } from "../../src/core/screening/unmarked.ts";
import { VENDOR_SHAPES } from "../../src/core/screening/vendors.ts";
import { screenFields } from "../../src/host/screening.ts";
import { scan, SCANNERS } from "../../src/host/secretlint.ts";
import { credentials } from "../../test/support/corpus/credentials.ts";
import { SURROUNDINGS } from "../../test/support/corpus/ordinary.ts";
import { recordSaying } from "../../test/support/corpus/record.ts";

/** Milliseconds for the quickest of several runs. */
export async function fastest(work, runs) {
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** Milliseconds of processor time for each run, which other work on the machine does not stretch. */
async function processorTime(work, runs) {
  const before = process.cpuUsage();
  for (let run = 0; run < runs; run++) await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / runs / 1000;
}

const RUNS = ["a", "A", "1", "a1", " ", "\n", "-", "a-", "a.", "a:", "/", "@", "=", "A "];

/** Each takes a size. An opening either repeats or leads into one long run, and neither ever completes a match. */
function hostileBodies() {
  const texts = credentials().map(({ text, value }) => value ?? text);
  const starts = texts.flatMap((text) =>
    [...text.slice(0, 48).matchAll(/[^A-Za-z0-9]+/g)].slice(0, 4)
      .map((mark) => text.slice(0, mark.index + mark[0].length))
  );
  const openings = new Set([
    "",
    "password",
    "user pass:",
    "key ",
    "auth",
    "curl -u ",
    "cookie sessionid=",
    "with",
    "login ",
    "token",
    "eyJ",
    "-eyJ",
    "AKIA",
    "Basic ",
    "Bearer ",
    "C:\\",
    ...starts,
  ]);
  const filled = (unit, size) => unit.repeat(size / unit.length + 1).slice(0, size);
  return [...openings].flatMap((opening) => [
    ...RUNS.map((run) => (size) => opening + filled(run, size - opening.length)),
    ...["", "-", "a".repeat(300)].filter((tail) => opening + tail).map((tail) => (size) =>
      filled(opening + tail, size)
    ),
  ]);
}

const SHAPES = [
  ...FROZEN_SHAPES,
  ...VENDOR_SHAPES,
  ...UNMARKED_SHAPES,
  ...PROFILE_SHAPES,
  ...ownPathShapes(SURROUNDINGS),
];
const CHECKS = [
  ...SHAPES.map((shape) => ({ name: shape.what, run: (text) => [...offsetsOf(shape, text)] })),
  ...SCANNERS.map((scanner) => ({ name: scanner.meta.id, run: (text) => scan(scanner, text) })),
  { name: "all of admission", run: (text) => findUnportable(recordSaying(text)) },
  { name: "all of publish", run: (text) => screenFields(recordSaying(text), SURROUNDINGS) },
];

/** Four times the text takes a linear pattern four times as long, and a quadratic one sixteen. */
const MOST_GROWTH = 8;

/** Prints each check's slowest body when it is among the worst, and gives the number that are not linear. */
export async function reportScaling() {
  const bodies = hostileBodies();
  const timings = CHECKS.map(() => []);
  for (const body of bodies) {
    const text = body(BOUNDS.body);
    for (const [at, { run }] of CHECKS.entries()) timings[at].push({ body, time: await fastest(() => run(text), 1) });
  }
  const rows = [];
  for (const [at, { name, run }] of CHECKS.entries()) {
    // One run may have been slow by chance, so the slowest few are timed again.
    const again = [];
    for (const { body } of timings[at].sort((a, b) => b.time - a.time).slice(0, 12)) {
      const [quarter, whole] = [body(BOUNDS.body / 4), body(BOUNDS.body)];
      const time = await processorTime(() => run(whole), 8);
      again.push({
        name,
        time,
        growth: time / await processorTime(() => run(quarter), 32),
        opening: whole.slice(0, 24),
      });
    }
    rows.push(again.sort((a, b) => b.time - a.time)[0]);
  }
  const superlinear = rows.filter(({ time, growth }) => growth > MOST_GROWTH && time > 5);
  console.log(
    `\n${CHECKS.length - 2} patterns and scanners on ${bodies.length} hostile bodies: ${superlinear.length} not linear`,
  );
  for (const row of new Set([
    ...rows.sort((a, b) => b.time - a.time).slice(0, 6),
    rows.find(({ name }) => name === "all of admission"),
    ...superlinear,
  ])) {
    const { name, time, growth, opening } = row;
    console.log(
      `  ${time.toFixed(1).padStart(6)} ms at 32 KiB, ${growth.toFixed(1)} times 8 KiB: ${name} on ${
        JSON.stringify(opening)
      }`,
    );
  }
  return superlinear.length;
}
