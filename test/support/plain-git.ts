// Reads stores with plain git, so that what a test holds true owes nothing to the product.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as assert from "uvu/assert";
import { body, temporaryFolder } from "./world.ts";

export const STORE = "refs/majordomus/continuity";
export const BRANCH = "refs/heads/continuity";

let written = 0;
export const freshBody = () => body(`Step ${++written} is done.`);

/** Writes a handover, publishes it and syncs. */
export const leave = (machine, flags = [], options = {}) =>
  machine.json(["leave", ...flags], { input: freshBody(), ...options });

/** Writes a handover and publishes it, with no sync. Gives the record. */
export function publish(machine) {
  machine.json("handover", { input: freshBody() });
  return machine.json("continuity publish").record;
}

/** The sorted ids of the records at a ref. None when it is absent. */
export function idsAt(machine, ref = STORE) {
  return machine.exec(["git", "ls-tree", "-r", "--name-only", "--full-tree", ref]).stdout.match(/[0-9a-f]{32}/g) ?? [];
}

export const recordsAt = (machine, ref = STORE) =>
  idsAt(machine, ref).map((id) => ({ id, ...JSON.parse(machine.git("show", `${ref}:records/${id}.json`)).record }));

/** Holds that the store is one line with no fork, and gives its records. */
export function assertOneLine(machine) {
  const records = recordsAt(machine);
  const parents = records.map(({ parent }) => parent);
  assert.is(new Set(parents).size, records.length, "two records have one parent, or none");
  assert.is(parents.filter((parent) => !records.some(({ id }) => id === parent)).length, 1);
  return records;
}

export function assertSound(...machines) {
  for (const machine of machines) {
    const { status, stdout, stderr } = machine.exec(["git", "fsck", "--strict", "--no-dangling", "--no-progress"]);
    assert.equal([status, stdout, stderr.match(/^(error|fatal).*/gm)], [0, "", null]);
  }
}

export function writeScript(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return path;
}

/** Variables that put a shell script in the place of git. It runs the real one as `git`. */
export function wrappedGit(machine, text) {
  const folder = temporaryFolder();
  writeScript(join(folder, "git"), `PATH=\${PATH#*:}\n${text}`);
  return { PATH: `${folder}:${machine.env.PATH}` };
}

/** The lines that `work` adds to a log. */
export function logged(log, work) {
  rmSync(log, { force: true });
  work();
  return existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
}

/** The command line of each git that `work` starts on one of the machines. */
export function gitsOf(machines, work) {
  const log = join(machines[0].home, "gits");
  const paths = machines.map(({ env }) => env.PATH);
  for (const machine of machines) Object.assign(machine.env, wrappedGit(machine, `echo "$*" >>${log}; exec git "$@"`));
  const started = logged(log, work);
  machines.forEach(({ env }, at) => env.PATH = paths[at]);
  return started;
}

/** Waits for what another process is about to bring about. */
export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 2400, `never came true: ${condition}`);
    await new Promise((done) => setTimeout(done, 50));
  }
}

/** Like `Machine.json`, for a test whose own server must go on answering. */
export async function answer(machine, args, { status = 0, ...options } = {}) {
  const result = await machine.start([...args.split(" "), "--json"], options);
  assert.is(result.status, status, `majordomus ${args}: exit ${result.status}\n${result.stdout}${result.stderr}`);
  return result.json;
}
