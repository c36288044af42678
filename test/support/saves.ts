// Paired machines with hands-off on. A test runs their rounds itself, so nothing happens behind it.
import * as assert from "uvu/assert";
import { STATE } from "./episodes.ts";
import { held, STORE } from "./journey.ts";
import { pairUp } from "./private.ts";
import { readyMade } from "./ready-made.ts";
import { World } from "./world.ts";

export const handsOffMachines = readyMade((...names) => {
  const world = new World();
  const founder = world.clone("first");
  founder.commit({ "a.txt": "a\n", "b.txt": "b\n" });
  founder.git("push", "-q");
  const machines = names.map((name) => {
    const machine = world.clone(name);
    machine.json(["continuity", "device", "--label", name]);
    for (const setting of ["autoSync", "autoResume", "autoCarry"]) {
      machine.git("config", `majordomus.${setting}`, "true");
    }
    return machine;
  });
  pairUp(...machines);
  return [world, ...machines];
});

export const round = (machine, options?) => machine.json("continuity auto-sync", options).outcome;

/** Writes the files, and runs a round that has to save them. Gives the save's id. */
export function save(machine, files = {}) {
  for (const [path, content] of Object.entries(files)) machine.write(path, content);
  assert.is(round(machine), "published");
  return machine.json("continuity status").position.record;
}

/** What the round of a session's start did. */
export function start(machine) {
  machine.json("continuity auto-sync --occasion arrival");
  const { arrival } = JSON.parse(machine.read(`${STATE}/arrival.json`));
  assert.is(arrival.failure, undefined);
  return arrival;
}

export const savesOn = (machine) =>
  machine.git("for-each-ref", "--format=%(refname:lstrip=3)", "refs/majordomus/saves/").split("\n").filter(Boolean);

/** The ids in a store that may not exist yet. */
export const storeOf = (machine) => machine.git("for-each-ref", STORE) ? held(machine) : [];
