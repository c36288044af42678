// Devices that are paired one pair at a time, and the letters between them.
import * as assert from "uvu/assert";
import { readyMade } from "./ready-made.ts";
import { World } from "./world.ts";

export const LETTERS = "refs/majordomus/letters/";

export function pairTwo(one, other) {
  one.json(["pair", other.code]);
  other.json(["pair", one.code]);
}

/** Each knows the other by the name that goes with it. */
export function makeTeammates([one, oneName], [other, otherName]) {
  one.json(["pair", "--teammate", otherName, other.code]);
  other.json(["pair", "--teammate", oneName, one.code]);
}

export const syncEach = (...machines) => machines.map((machine) => machine.json("sync"));

/** The labels of the devices that a machine counts as its owner's. */
export const ownDevices = (machine) => machine.json("pair --list").pairs.map(({ label }) => label).sort();

export const lettersOn = (machine) =>
  machine.git("for-each-ref", "--format=%(objectname) %(refname)", LETTERS).split("\n").filter(Boolean)
    .map((row) => row.split(" "));

/** Makes the remote's letters those that `lettersOn` gave at some earlier time, as anyone who can push could. */
export function replay(remote, letters) {
  for (const [, ref] of lettersOn(remote)) remote.git("update-ref", "-d", ref);
  for (const [commit, ref] of letters) remote.git("update-ref", ref, commit);
}

export function handsOff(...machines) {
  for (const machine of machines) {
    for (const name of ["autoSync", "autoResume", "autoCarry"]) machine.git("config", `majordomus.${name}`, "true");
  }
}

export const words = (objective, next = "Go on.") => ["--objective", objective, "--state", "Begun.", "--next", next];

/** Ada's laptop and desktop, then Sam's two machines. Only `laptop` and `sams` were paired as teammates. */
export const twoPeople = readyMade(() => {
  const world = new World();
  const machines = ["laptop", "desktop", "sams", "spare"].map((name) => {
    const machine = world.clone(name);
    machine.json(`continuity device --label ${name}`);
    const { code, public_key } = machine.json("pair");
    return Object.assign(machine, { code, key: public_key });
  });
  const [laptop, desktop, sams, spare] = machines;
  pairTwo(laptop, desktop);
  pairTwo(sams, spare);
  makeTeammates([laptop, "ada"], [sams, "sam"]);
  syncEach(laptop, sams, laptop, desktop, spare, sams);
  for (const machine of machines) assert.is(machine.json("pair --list").teammates[0].devices.length, 2);
  return [world, ...machines];
});
