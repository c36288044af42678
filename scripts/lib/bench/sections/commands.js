// The commands that a person types each day, between two paired machines, against a bare start of Node.
import * as assert from "uvu/assert";
import { gitsOf } from "../../../../test/support/plain-git.ts";
import { body, World } from "../../../../test/support/world.ts";
import { bareNode, duration, median, paired, table, times } from "../timing.js";

export default async function({ runs }) {
  const world = new World();
  const machines = [world.clone("laptop"), world.clone("desktop")];
  const [laptop, desktop] = machines;
  laptop.json(["pair", desktop.json("pair").code]);
  desktop.json(["pair", laptop.json("pair").code]);
  let step = 0;
  // In this order, each `arrive` finds the one record that `leave` has just sent.
  const commands = {
    "`leave`": { run: () => assert.is(laptop.json("leave", { input: body(`Step ${++step}.`) }).sync.published, 1) },
    "`arrive`, one record": { run: () => assert.ok(desktop.json("arrive").resumed) },
    "`status`": { run: () => assert.ok(desktop.json("status").handover) },
    "`continuity status`": { run: () => assert.is(desktop.json("continuity status").store.records, step) },
    "`sync`, idle": { run: () => assert.is(desktop.json("sync").action, "none") },
  };
  const { ms, ratio } = await paired(runs * 6, { bare: bareNode(laptop), ...commands });
  const rows = [["Bare Node, an empty module", duration(ms("bare")), times(1), ""]];
  // Now and then a command also packs the store, so the count is a median too.
  const gits = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let round = 0; round < 3; round++) {
    for (const [name, { run }] of Object.entries(commands)) gits[name].push(gitsOf(machines, run).length);
  }
  for (const name in commands) rows.push([name, duration(ms(name)), times(ratio(name, "bare")), median(gits[name])]);
  return table(["Command", "Time", "Of bare", "Git processes"], ...rows);
}
