// What keeps daily commands flat may never change an answer.
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { held, leave, plan, publish, STORE, sync, tamper, team } from "../support/journey.ts";
import { forged } from "../support/stores.ts";
import { World } from "../support/world.ts";

const CACHE = ".git/majordomus/cache/verdicts";

function synced() {
  const [, laptop, desktop] = team("laptop", "desktop");
  const ids = [leave(laptop, "One."), leave(laptop, "Two.")];
  sync(desktop);
  return { desktop, ids };
}

test("damaged, absent or unwritable, the cache leaves every answer as it was", () => {
  const { desktop } = synced();
  tamper(desktop, [[`records/${"0".repeat(32)}.json`, "{}"]]);
  // A minute can pass between two answers.
  const answer = (name) => desktop.run(`continuity ${name} --json`).stdout.replace(/(?<="age_minutes": )\d+/g, "0");
  const answers = () => ["status", "records", "plan"].map(answer);
  const expected = answers();
  const sound = desktop.read(CACHE);
  assert.match(sound, "laptop");
  const faults = {
    altered: () => desktop.write(CACHE, sound.replaceAll("laptop", "tablet")),
    torn: () => desktop.write(CACHE, sound.slice(0, sound.length / 2)),
    noise: () => desktop.write(CACHE, new Uint8Array(999).map((_, at) => at * 37)),
    absent: () => {},
    unwritable: () => mkdirSync(desktop.path(CACHE, "in-the-way"), { recursive: true }),
  };
  for (const [name, bring] of Object.entries(faults)) {
    rmSync(desktop.path(CACHE), { recursive: true, force: true });
    bring();
    assert.equal(answers(), expected, name);
  }
});

test("a record that changes under its name is judged again", () => {
  const { desktop, ids: [, id] } = synced();
  const path = `records/${id}.json`;
  tamper(desktop, [[path, forged({ path, bytes: desktop.git("show", `${STORE}:${path}`) }).bytes.toString()]]);
  const { records, refused } = desktop.run("continuity status --json").json.store;
  assert.equal([records, refused], [1, 1]);
});

test("plan and verify write no cache, and status does", () => {
  const { desktop } = synced();
  rmSync(desktop.path(CACHE));
  plan(desktop, "ready");
  desktop.json("continuity verify");
  assert.not.ok(existsSync(desktop.path(CACHE)));
  desktop.json("continuity status");
  assert.ok(readFileSync(desktop.path(CACHE)).length > 0);
});

test("publishing day after day leaves few loose objects", () => {
  const laptop = new World().clone("laptop");
  const ids = Array.from({ length: 20 }, (_, day) => publish(laptop, `Day ${day}.`));
  assert.ok(parseInt(laptop.git("count-objects")) <= 4 * 4);
  assert.equal(held(laptop), ids.sort());
  laptop.git("fsck", "--strict");
});

test.run();
