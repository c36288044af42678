// The daily commands of two devices with hands-off on, with little and with a year of private work behind them.
import * as assert from "uvu/assert";
import { Agent } from "../../../../test/support/agents.ts";
import { pushPastWork } from "../../../../test/support/past-work.ts";
import { settled } from "../../../../test/support/watcher.ts";
import { body, World } from "../../../../test/support/world.ts";
import { setUpHandsOff } from "../hands-off.js";
import { duration, paired, table, times } from "../timing.js";

async function devicesAt(count) {
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  setUpHandsOff(laptop, desktop);
  await pushPastWork([laptop, desktop], { count });
  return { world, laptop, desktop, count };
}

/** In this order, each `arrive` finds the one record that `leave` has just sent. */
function dailyCommands({ laptop, desktop, count }) {
  let step = 0;
  return {
    "`leave`": () => assert.is(laptop.json("leave", { input: body(`Step ${++step}.`) }).sync.published, 1),
    "`arrive`, one record": () => assert.ok(desktop.json("arrive").resumed),
    "`status`": () => assert.ok(desktop.json("status").handover),
    "`sync`, idle": () => assert.is(desktop.json("sync").action, "none"),
    "`search`": () => assert.ok(desktop.json("search ledger").total >= count / 2),
  };
}

function saves({ laptop }) {
  let edits = 0;
  const run = () => assert.is(laptop.json("continuity auto-sync").outcome, "published");
  return { "One save, in a new process": { before: () => laptop.write("notes.txt", `${++edits}`), run } };
}

/** Each run has a clone of its own, on a machine that is paired already. */
function firstRuns({ world, desktop, count }) {
  let [clones, fresh] = [0];
  const clone = () => {
    fresh = desktop.at(world.clone(`fresh${++clones}`).dir);
    fresh.json("setup --hands-off --provider claude-code");
  };
  const start = () => assert.match(new Agent("claude-code", fresh).send("start"), "resumed from device");
  const search = () => assert.ok(fresh.json("search ledger").total >= count / 2);
  return {
    "A fresh clone's first briefing": { before: clone, run: start },
    "A fresh clone's first `search`": { before: () => settled(fresh), run: search },
  };
}

export default async function({ runs }) {
  const sizes = { small: await devicesAt(10), large: await devicesAt(10_000) };
  const rows = [];
  for (const [contendersAt, count] of [[dailyCommands, runs * 3], [firstRuns, runs], [saves, runs * 3]]) {
    const named = (size) => Object.entries(contendersAt(sizes[size])).map(([name, one]) => [`${name} ${size}`, one]);
    const { ms, ratio } = await paired(count, Object.fromEntries([...named("small"), ...named("large")]));
    for (const name in contendersAt(sizes.small)) {
      const [small, large] = [`${name} small`, `${name} large`];
      rows.push([name, duration(ms(small)), duration(ms(large)), times(ratio(large, small))]);
    }
  }
  return table(["With hands-off on", "10 records", "10,000 records", "Ratio"], ...rows);
}
