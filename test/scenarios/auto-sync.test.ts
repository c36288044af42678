import { test } from "uvu";
import * as assert from "uvu/assert";
import { pause } from "../../src/host/lock.ts";
import { Agent } from "../support/agents.ts";
import { leave, STORE, storedRecord, sync, team } from "../support/journey.ts";
import { pairUp } from "../support/private.ts";
import { savesOn } from "../support/saves.ts";
import { settled } from "../support/watcher.ts";
import { body } from "../support/world.ts";

const stateOf = (machine) => {
  try {
    return JSON.parse(machine.read(".ai/local/state/continuity.json"));
  } catch {
    return {};
  }
};

/** Waits for the detached process to get there, and then stops it. */
async function eventually(machine, holds) {
  for (let tries = 0; !holds(stateOf(machine)); tries++) {
    assert.ok(tries < 1200, "the automatic sync never got there");
    await pause(100);
  }
  settled(machine);
}

const sentCount = (world) => world.remote.exec(["git", "ls-tree", "-r", STORE]).stdout.match(/\n/g)?.length ?? 0;

test("off by default; on, a handover travels by itself and is offered, never resumed, at the next start", async () => {
  const [world, a, b] = team("laptop", "desktop");
  pairUp(a, b);
  a.json("handover", { input: body("Stays here.") });
  assert.not.match(a.exec(["ls", ".git/majordomus"]).stdout, "watcher");
  for (const machine of [a, b]) machine.git("config", "majordomus.autoSync", "true");
  a.json("handover", { input: body("Travels.") });
  await eventually(a, () => sentCount(world) === 1);

  const agent = new Agent("claude-code", b);
  const briefed = agent.send("start");
  await eventually(b, ({ offers }) => offers?.length === 1);
  assert.match(briefed + agent.send("prompt"), /laptop[^]*arrive/);
  assert.equal(stateOf(b).branches, {});
});

test("an end saves the derived handover, as old as the words that it repeats", async () => {
  const [world, a] = team("laptop");
  const first = leave(a, "By hand.");
  const agent = new Agent("claude-code", a);
  agent.send("start");
  a.write("src/more.ts", "more");
  a.git("config", "majordomus.autoSync", "true");
  agent.send("end");
  await eventually(a, () => savesOn(world.remote).length === 1);
  const { record, handover, changed } = a.json(`continuity show ${stateOf(a).branches.main.record}`);
  assert.equal([record.parent, record.private_for, changed], [first, 1, ["src/more.ts"]]);
  assert.is(handover.created_at, storedRecord(a, first).handover.created_at);
});

test("waking the laptop does not fork work that moved on, online or off", () => {
  const [world, a, b] = team("laptop", "desktop");
  leave(a, "Before the lid closed.");
  b.json("arrive");
  const onB = leave(b, "Meanwhile.");
  a.write("src/stale.ts", "left over");
  a.git("remote", "set-url", "origin", `${world.remote.dir}.gone`);
  assert.is(a.json("continuity auto-sync --occasion turn").outcome, "kept_local");
  a.git("remote", "set-url", "origin", world.remote.dir);
  assert.is(a.json("continuity auto-sync --occasion start").outcome, "kept_local");
  assert.equal(sync(b).lines.map(({ heads }) => heads), [[onB]]);
  assert.is(a.json("status").standing.current.continued_by, onB);
});

test.run();
