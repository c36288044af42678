import { readdirSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { answer, assertOneLine, assertSound, freshBody, idsAt, publish, STORE } from "../support/plain-git.ts";
import { World } from "../support/world.ts";

const several = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const leaveAtOnce = async (machines) =>
  (await Promise.all(machines.map((machine) => answer(machine, "leave", { input: freshBody() }))))
    .map(({ publish }) => publish.record.id).sort();

test("16 processes in one checkout make one key and one line, and lose nothing", async () => {
  const world = new World();
  const laptop = world.clone("laptop");
  const acknowledged = await leaveAtOnce(several(16, () => laptop));
  assert.is(new Set(acknowledged).size, 16);
  for (const machine of [laptop, world.remote]) assert.equal(idsAt(machine), acknowledged);
  const records = assertOneLine(laptop);
  assert.is(new Set(records.map(({ device }) => device.node)).size, 1);
  assert.is(readdirSync(laptop.path(".ai/local/state/handovers")).length, 16);
  assert.is(laptop.read(".ai/local/state/ledger.jsonl").match(/"continuity\.published"/g).length, 16);
  const { position, store, lines } = laptop.json("continuity status");
  assert.equal([position.record, store.sync], [lines[0].heads[0].id, "in_sync"]);
  assertSound(laptop, world.remote);
});

test("eight worktrees publish into their one store at once", async () => {
  const world = new World();
  const laptop = world.clone("laptop");
  const worktrees = several(8, (at) => {
    laptop.git("worktree", "add", "-q", `../tree${at}`);
    return laptop.at(laptop.path(`../tree${at}`));
  });
  const acknowledged = await leaveAtOnce(worktrees);
  for (const machine of [laptop, world.remote]) assert.equal(idsAt(machine), acknowledged);
  assertSound(laptop, world.remote);
});

test("eight resumes at once carry a record once", async () => {
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  laptop.json(["decision", "add", "Round half up", "--why", "The tax office does"]);
  await leaveAtOnce([laptop]);
  const arrivals = await Promise.all(several(8, () => answer(desktop, "arrive")));
  assert.is(arrivals.filter(({ resumed }) => resumed).length, 1);
  assert.is(desktop.read(".ai/local/state/decisions.md").match(/The tax office does/g).length, 1);
});

test("eight clones that race for a remote all get in, with no force, and converge", async () => {
  const world = new World();
  world.remote.git("config", "core.logAllRefUpdates", "always");
  const clones = several(8, (at) => world.clone(`clone${at}`));
  const acknowledged = [];
  const syncAll = () => Promise.all(clones.map((clone) => answer(clone, "continuity sync")));
  // The first race is to create the ref, the second to move it.
  for (let race = 0; race < 2; race++) {
    acknowledged.push(...clones.map((clone) => publish(clone).id));
    assert.equal((await syncAll()).map(({ published }) => published), several(8, () => 1));
    assert.equal(idsAt(world.remote), acknowledged.sort());
  }
  await syncAll();
  for (const clone of clones) assert.equal(idsAt(clone), acknowledged);
  assert.is(world.remote.git("reflog", "--format=%H", STORE), world.remote.git("rev-list", STORE));
  assertSound(world.remote, ...clones);
});

test.run();
