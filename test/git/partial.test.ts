import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertSound, BRANCH, freshBody, idsAt, leave, publish } from "../support/plain-git.ts";
import { World } from "../support/world.ts";

const SHARED = ".ai/repo/continuity.yaml";
const codes = (items) => items.map(({ code }) => code);

function pinnedWorld(settings = "") {
  const world = new World();
  world.remote.git("config", "uploadpack.allowFilter", "true");
  const laptop = world.clone("laptop");
  laptop.json("init");
  laptop.commit({ [SHARED]: laptop.read(SHARED) + settings });
  laptop.git("push", "-q");
  return { world, laptop };
}

/** Gives a function that counts the times that the clone has asked its remote for anything since the last call. */
function countingConnections(machine) {
  const log = join(machine.home, "connections");
  writeFileSync(log, "");
  machine.git("config", "remote.origin.uploadpack", `echo >>${log}; git-upload-pack`);
  return () => {
    const { length } = readFileSync(log);
    writeFileSync(log, "");
    return length;
  };
}

test("a shallow clone with no pin is told both remedies, and the first one works", () => {
  const world = new World();
  const laptop = world.clone("laptop");
  laptop.commit();
  laptop.git("push", "-q");
  leave(laptop);
  const runner = world.clone("runner", "--depth=1");
  const { error } = runner.json("continuity sync", { status: 12 });
  assert.match(error.message, /shallow.*git fetch --unshallow.*majordomus init/);
  runner.git("fetch", "-q", "--unshallow");
  assert.is(runner.json("continuity sync").fetched, 1);
});

test("a shallow clone has the pinned identity, and calls a cut ancestry unknown", () => {
  const { world, laptop } = pinnedWorld();
  const first = leave(laptop).publish.record;
  for (const step of ["one", "two"]) laptop.commit({ step });
  laptop.git("push", "-q");
  const runner = world.clone("runner", "--depth=1");
  const edge = runner.read(".git/shallow");
  assert.is(runner.json("continuity sync").fetched, 1);
  assert.is(runner.json("continuity plan").source.relation, "unknown");

  // With both commits held and the way between them cut, they look unrelated to git.
  assert.is(runner.read(".git/shallow"), edge);
  runner.git("fetch", "-q", "--depth=1", "origin", first.head);
  const { resumed, plan } = runner.json("continuity resume");
  assert.ok(resumed && codes(plan.warnings).includes("source_unknown"));
  assert.is(leave(runner).publish.record.parent, first.id);
  assert.is(laptop.json("continuity sync").fetched, 1);
  assert.is(laptop.git("rev-parse", "--is-shallow-repository"), "false");
  assertSound(runner, laptop, world.remote);
});

test("a shallow clone that holds a cut store branch adds to it", () => {
  const { world, laptop } = pinnedWorld(`ref: ${BRANCH}\n`);
  for (let times = 0; times < 2; times++) leave(laptop);
  const runner = world.clone("runner", "--depth=1", "--no-single-branch");
  const { sync } = leave(runner);
  assert.equal([sync.fetched, sync.published, idsAt(world.remote, BRANCH).length], [2, 1, 3]);
  assertSound(runner, world.remote);
});

for (const filter of ["blob:none", "tree:0"]) {
  const { world, laptop } = pinnedWorld(`ref: ${BRANCH}\n`);
  for (let times = 0; times < 4; times++) publish(laptop);
  laptop.json("continuity sync");
  const [runner, late] = ["runner", "late"].map((name) => world.clone(name, `--filter=${filter}`));
  const connections = countingConnections(runner);

  test(`${filter}: a store branch that was cloned without its content gets it in one fetch`, () => {
    assert.is(runner.json("continuity sync").fetched, 4);
    // One to list its refs, one for the tip and one for what it lacks.
    assert.ok(connections() <= 3);
    assert.is(runner.json("continuity verify").records, 4);
  });

  test(`${filter}: a store branch that has moved since the clone is fetched whole, and added to`, () => {
    leave(laptop);
    const { sync } = leave(late);
    assert.equal([sync.fetched, sync.published], [5, 1]);
    assertSound(late, world.remote);
  });

  test(`${filter}: offline commands fetch nothing, not even a record's commit`, () => {
    laptop.git("switch", "-qc", "feature");
    laptop.commit({ "src/new.ts": "export {};\n" });
    laptop.git("push", "-q", "origin", "feature");
    const { id } = leave(laptop).publish.record;
    runner.json("continuity sync");
    connections();
    assert.equal(codes(runner.json(`continuity plan --record ${id}`, { status: 10 }).blockers), ["head_missing"]);
    publish(runner);
    for (const command of ["continuity status", "continuity records", "continuity verify", "context"]) {
      runner.json(command);
    }
    assert.is(connections(), 0);
  });

  test(`${filter}: settings that a fetch left out are asked for, and leave brings them itself`, () => {
    laptop.git("switch", "-q", "main");
    laptop.commit({ [SHARED]: `${laptop.read(SHARED)}# Reviewed.\n` });
    laptop.git("push", "-q");
    runner.git("fetch", "-q");
    connections();
    assert.match(runner.json("continuity status", { status: 13 }).error.message, /Run majordomus continuity sync/);
    assert.is(connections(), 0);
    assert.is(leave(runner).sync.store.sync, "in_sync");
  });

  test(`${filter}: with the remote gone, a handover is published and pending`, () => {
    renameSync(world.remote.dir, `${world.remote.dir}.away`);
    const { publish, sync } = runner.json("leave", { input: freshBody(), status: 10 });
    assert.equal([publish.written, sync.action, sync.store.sync], [true, "unreachable", "pending"]);
  });
}

test.run();
