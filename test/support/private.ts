// Paired devices, and a search of everything that a repository holds.
import { renameSync } from "node:fs";
import * as assert from "uvu/assert";
import { readyMade } from "./ready-made.ts";
import { putOnPath } from "./terminal.ts";
import { World } from "./world.ts";

/** Makes the machines one person's. */
export function pairUp(...machines) {
  const codes = machines.map((machine) => machine.json("pair").code);
  for (const [at, machine] of machines.entries()) {
    for (const code of codes.toSpliced(at, 1)) machine.json(["pair", code]);
  }
}

/** Clones of one remote with labelled keys. The first `paired` of them trust each other as one person's. */
export const devices = readyMade((paired, ...names) => {
  const world = new World();
  const machines = names.map((name) => {
    const machine = world.clone(name);
    machine.json(`continuity device --label ${name}`);
    const { code, public_key } = machine.json("pair");
    return Object.assign(machine, { code, key: public_key });
  });
  const own = machines.slice(0, paired);
  for (const machine of own) for (const other of own) if (other !== machine) machine.json(["pair", other.code]);
  return [world, ...machines];
});

/** The content of every object, reachable or not. A carried pack is compressed, so its header stands for it. */
export const everyObject = (machine) => machine.exec(["git", "cat-file", "--batch-all-objects", "--batch"]).stdout;

/** Holds that neither a ref's name nor any object has one of the words, or code in clear. */
export function assertUnseen(machine, ...words) {
  const all = machine.git("for-each-ref") + everyObject(machine);
  assert.equal([...words, "git bundle"].flatMap((word) => all.match(new RegExp(`${word}\\w*`, "g")) ?? []), []);
}

/** Runs `work` while a remote cannot be reached. Its URL stays as it is. */
export function whileAway({ dir }, work) {
  renameSync(dir, `${dir}.away`);
  try {
    return work();
  } finally {
    renameSync(`${dir}.away`, dir);
  }
}

/** Runs the command that `pattern` finds in a message, as a person would paste it, and gives what it prints. */
export function paste(machine, text, pattern) {
  const [command] = pattern.exec(text) ?? assert.unreachable(`${pattern} is missing from:\n${text}`);
  if (!machine.isOnPath) Object.assign(putOnPath(machine), { isOnPath: true });
  const { status, stdout, stderr } = machine.exec(["sh", "-c", command]);
  assert.is(status, 0, `${command}\n${stdout}${stderr}`);
  return stdout;
}
