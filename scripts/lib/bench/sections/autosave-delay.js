// How long a change takes to reach a local remote through the real watcher.
import { setTimeout as pause } from "node:timers/promises";
import * as assert from "uvu/assert";
import { Agent } from "../../../../test/support/agents.ts";
import { answered, settled } from "../../../../test/support/watcher.ts";
import { pathOf, worldWithFiles } from "../fixtures.js";
import { setUpHandsOff } from "../hands-off.js";
import { duration, grouped, median, table } from "../timing.js";

const FILES = 50_000;

const savesOn = ({ remote }) => remote.git("for-each-ref", "refs/majordomus/saves");

async function untilSaved(world, change) {
  const [before, began] = [savesOn(world), performance.now()];
  change();
  while (savesOn(world) === before) {
    assert.ok(performance.now() - began < 120_000, "the change never reached the remote");
    await pause(100);
  }
  return performance.now() - began;
}

export default async function({ runs }) {
  const world = worldWithFiles(FILES, (at) => `export const value = ${at};\n`);
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  setUpHandsOff(laptop, desktop);
  const agent = new Agent("claude-code", laptop);
  agent.send("start");
  let edits = 0;
  const edit = () => laptop.write(pathOf(0), `export const value = "edit ${++edits}";\n`);
  const [turns, byHand] = [[], []];
  for (let run = 0; run < runs; run++) {
    answered(laptop);
    turns.push(await untilSaved(world, () => [edit(), agent.send("stop")]));
    answered(laptop);
    // A round begins with a look, so an edit that follows it has nearly the longest wait for the next.
    byHand.push(await untilSaved(world, edit));
    await pause(3000);
  }
  agent.send("end");
  settled(laptop);
  desktop.json("arrive --take");
  assert.is(desktop.read(pathOf(0)), laptop.read(pathOf(0)));
  const row = (label, times) => [label, duration(median(times)), duration(Math.max(...times))];
  return table(
    [`To the remote, ${grouped(FILES)} files`, "Median", `Longest of ${runs}`],
    row("From the end of a turn", turns),
    row("From an edit just after a save, with no hook", byHand),
  );
}
