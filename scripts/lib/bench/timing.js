// Times commands against each other, and prints the figures. Contenders take turns, so that a slow spell of the
// machine falls on all of them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "uvu/assert";

/** The yardstick of short runs: Node and an empty module, in a machine's environment. */
export function bareNode(machine) {
  const script = join(machine.home, "empty.mjs");
  writeFileSync(script, "");
  return () => assert.is(machine.exec([machine.command[0], script]).status, 0);
}

export function median(values) {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

/** As many as a command takes to settle its compiled code. */
const WARM_UPS = 4;

/**
 * Runs each contender unmeasured, then `runs` times in turn. A contender is a function, or `{ before, run }`
 * when it needs untimed preparation. Gives each one's median in milliseconds, and medians of a round's ratios.
 */
export async function paired(runs, contenders) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -Math.min(WARM_UPS, Math.ceil(runs / 4)); round < runs; round++) {
    for (const [name, contender] of Object.entries(contenders)) {
      await contender.before?.();
      const start = performance.now();
      await (contender.run ?? contender)();
      if (round >= 0) times[name].push(performance.now() - start);
    }
  }
  return {
    ms: (name) => median(times[name]),
    /** How many times as long `one` takes as `other`. */
    ratio: (one, other) => median(times[one].map((time, round) => time / times[other][round])),
  };
}

/** A Markdown table, padded as dprint would. */
export function table(header, ...rows) {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => `${row[column]}`.length)));
  const line = (cells) => `| ${cells.map((cell, column) => `${cell}`.padEnd(widths[column])).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

export const duration = (ms) => ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
export const times = (ratio) => `${ratio.toFixed(2)}x`;
export const grouped = (amount) => amount.toLocaleString("en-US");
