import { readdirSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertOneLine, assertSound, freshBody, idsAt, leave, publish, recordsAt } from "../support/plain-git.ts";
import { body, World } from "../support/world.ts";
import { killAtEachWrite } from "./sweep.ts";

const STATE = ".ai/local/state";
const positionOf = (machine) => JSON.parse(machine.read(`${STATE}/continuity.json`)).branches.main.record;

for (const [which, earlier] of [["a device's first publish", 0], ["a later publish", 1]]) {
  test(`${which}, killed at each write, is finished by the next and written once`, () => {
    const world = new World();
    const laptop = world.clone("laptop");
    if (earlier) publish(laptop);
    laptop.json("handover", { input: freshBody() });
    killAtEachWrite(world, laptop, "continuity publish", () => {
      const { record } = laptop.json("continuity publish");
      assert.equal([assertOneLine(laptop).length, positionOf(laptop)], [earlier + 1, record.id]);
      assert.is(JSON.parse(laptop.read(`${STATE}/continuity.json`)).pending, earlier + 1);
      assertSound(laptop);
    });
  });
}

test("a killed publish that is never repeated forks nothing", () => {
  const world = new World();
  const laptop = world.clone("laptop");
  publish(laptop);
  laptop.json("handover", { input: freshBody() });
  killAtEachWrite(world, laptop, "continuity publish", () => {
    publish(laptop);
    assertOneLine(laptop);
  });
});

test("a new line, killed at each write, is begun once and leaves the old one behind", () => {
  const world = new World();
  const laptop = world.clone("laptop");
  const old = publish(laptop);
  laptop.json("handover", { input: freshBody() });
  killAtEachWrite(world, laptop, "continuity publish --new-line", () => {
    const { record } = laptop.json("continuity publish --new-line");
    assert.equal(
      [recordsAt(laptop).map(({ parent }) => parent), positionOf(laptop)],
      [[undefined, undefined], record.id],
    );
    assert.is(laptop.read(".git/majordomus/passed-over"), `${old.id}\n`);
  });
});

test("a sync, killed at each write, is finished by the next", () => {
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  const [theirs, ours] = [leave(desktop).publish.record.id, publish(laptop).id];
  killAtEachWrite(world, laptop, "continuity sync", () => {
    assert.ok(idsAt(laptop).includes(ours) && idsAt(world.remote).includes(theirs));
    assert.is(laptop.json("continuity sync").store.sync, "in_sync");
    for (const machine of [laptop, world.remote]) assert.equal(idsAt(machine), [theirs, ours].sort());
    const { offers, pending } = JSON.parse(laptop.read(`${STATE}/continuity.json`));
    assert.equal([offers.map(({ record }) => record), pending], [[theirs], 0]);
    assertSound(laptop, world.remote);
  });
});

test("a resume, killed at each write, is finished by the next and carries everything once", () => {
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  laptop.json(["decision", "add", "Round half up", "--why", "The tax office does"]);
  const { id } = laptop.json("leave", { input: body("Rounded.", "Cover credit notes.") }).publish.record;
  publish(desktop);
  desktop.json("continuity sync");
  killAtEachWrite(world, desktop, "continuity resume", () => {
    const { status, json } = desktop.run("continuity resume --json");
    assert.ok(status === 0 || json.plan.status === "nothing_to_resume");
    assert.is(positionOf(desktop), id);
    assert.is(
      readdirSync(desktop.path(STATE, "handovers")).filter((name) => /^\d.*--continuity--/.test(name)).length,
      1,
    );
    assert.is(desktop.read(`${STATE}/decisions.md`).match(/The tax office does/g).length, 1);
    assert.match(desktop.run("handover --resolve").stdout, "Cover credit notes.");
  });
});

test.run();
