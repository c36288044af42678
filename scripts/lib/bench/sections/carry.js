// What carrying and taking add to a plain leave and arrive, against moving the same change with git alone.
import { existsSync, readFileSync } from "node:fs";
import * as assert from "uvu/assert";
import { body } from "../../../../test/support/world.ts";
import { pathOf, worldWithFiles } from "../fixtures.js";
import { duration, grouped, median, paired, table, times } from "../timing.js";

const [FILES, CHANGED] = [50_000, 100];
const source = (at, lines) =>
  Array.from({ length: lines }, (_, line) => `export const value${line} = compute(${at}, ${line});\n`).join("");

/** The processor time of all children that have ended, in milliseconds. Only Linux tells it. */
function childrenMs() {
  if (!existsSync("/proc/self/stat")) return NaN;
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1).split(" ");
  return (Number(fields[13]) + Number(fields[14])) * 10;
}

export default async function({ runs }) {
  const world = worldWithFiles(FILES, (at) => source(at, at < CHANGED ? 100 : 2));
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  const processor = {};
  let edits = 0;
  const contender = (name, move, bringsCode) => ({
    before() {
      for (const machine of [laptop, desktop]) machine.git("reset", "-q", "--hard");
      edits++;
      for (let at = 0; at < CHANGED; at++) laptop.write(pathOf(at), `${source(at, 100)}// Edit ${edits}\n`);
    },
    run() {
      const start = childrenMs();
      move();
      (processor[name] ??= []).push(childrenMs() - start);
      assert.is(desktop.read(pathOf(CHANGED - 1)) === laptop.read(pathOf(CHANGED - 1)), bringsCode);
    },
  });
  const handOver = (leave, arrive) => () => {
    laptop.json(leave, { input: body(`Edit ${edits}.`) });
    assert.ok(desktop.json(arrive).resumed);
  };
  const withGit = () => {
    laptop.git("commit", "-qam", "Edit");
    laptop.git("push", "-q");
    desktop.git("pull", "-q", "--ff-only");
  };
  const { ms } = await paired(runs, {
    git: contender("git", withGit, true),
    plain: contender("plain", handOver("leave", "arrive"), false),
    carry: contender("carry", handOver("leave --carry", "arrive --take"), true),
  });
  const measures = [ms, (name) => median(processor[name].slice(1))];
  const row = (label, cell) => [label, ...measures.map((of) => Number.isNaN(of("git")) ? "-" : cell(of))];
  return table(
    [`${CHANGED} changed files of ${grouped(FILES)}`, "Time", "Processor time"],
    row("`git commit`, `push` and `pull`", (of) => duration(of("git"))),
    row("`leave` and `arrive`", (of) => duration(of("plain"))),
    row("`leave --carry` and `arrive --take`", (of) => duration(of("carry"))),
    row("What carrying adds, against git's time", (of) => times((of("carry") - of("plain")) / of("git"))),
  );
}
