// Records are as public as their remote, so each goes only where it was meant to.
import { renameSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds } from "../support/episodes.ts";
import { codes, leave, sync, team } from "../support/journey.ts";
import { idsAt } from "../support/plain-git.ts";
import { body } from "../support/world.ts";

function withTwoRemotes() {
  const [world, laptop, desktop] = team("laptop", "desktop");
  const mine = world.clone("mine", "--bare");
  laptop.git("remote", "add", "mine", mine.dir);
  return { origin: world.remote, mine, laptop, desktop };
}

test("records go where git would push, unless majordomus.remote is set", () => {
  const { laptop } = withTwoRemotes();
  const after = (key, value) => (laptop.git("config", key, value), laptop.json("continuity status").store.remote);
  assert.is(after("remote.pushDefault", "mine"), "mine");
  assert.is(after("branch.main.pushRemote", "origin"), "origin");
  assert.is(after("majordomus.remote", "mine"), "mine");
  laptop.git("config", "--unset", "majordomus.remote");
  laptop.git("config", "branch.main.pushRemote", "gone");
  assert.is(laptop.json("leave", { input: body(), status: 12 }).error.code, "remote_unknown");
});

test("arrive reads from another remote and sends it nothing", () => {
  const { origin, mine, laptop, desktop } = withTwoRemotes();
  laptop.git("config", "majordomus.remote", "mine");
  const [own, theirs] = [leave(laptop, "Private."), leave(desktop, "Public.")];
  assert.is(laptop.json("arrive --remote origin").position.record, theirs);
  assert.equal([idsAt(origin), idsAt(mine)], [[theirs], [own]]);
});

test("a remote that is named once gets that record, and no later one", () => {
  const { origin, mine, laptop } = withTwoRemotes();
  const first = leave(laptop, "Public.");
  const second = leave(laptop, "Private.", "--remote", "mine");
  const { publish, sync } = laptop.json("leave", { input: body("Public again.") });
  assert.equal([sync.remote, sync.store.sync, publish.record.parent], ["origin", "in_sync", first]);
  assert.equal([idsAt(origin), idsAt(mine)], [[first, publish.record.id].sort(), [first, second].sort()]);
  assert.equal(origin.json("continuity verify").diagnostics, []);
});

test("a branch's own remote keeps its records when another branch syncs", () => {
  const { origin, mine, laptop } = withTwoRemotes();
  laptop.git("switch", "-qc", "secret");
  laptop.git("config", "branch.secret.pushRemote", "mine");
  const id = leave(laptop, "Private.");
  laptop.git("switch", "-q", "main");
  sync(laptop);
  assert.equal([idsAt(origin), idsAt(mine)], [[], [id]]);
});

function withWaitingRecord() {
  const scene = withTwoRemotes();
  renameSync(scene.mine.dir, `${scene.mine.dir}.away`);
  const { stdout, status } = scene.laptop.run("leave --remote mine", { input: body("Private.") });
  assert.is(status, 10);
  holds(stdout, "[unreachable]", "sync --remote mine");
  return scene;
}

test("a record left for an unreachable remote waits for it, and so do its words", () => {
  const { origin, mine, laptop } = withWaitingRecord();
  laptop.commit({ "a.txt": "1" });
  for (const line of ["continuity sync", "continuity sync --remote origin", "arrive", "leave"]) laptop.run(line);
  assert.equal(idsAt(origin), []);
  holds(laptop.run("continuity status").stdout, "Waiting for mine", "sync --remote mine", "sync --release");
  holds(briefed(laptop, "a"), "sync --remote mine");
  renameSync(`${mine.dir}.away`, mine.dir);
  assert.is(sync(laptop, "--remote", "mine").published, 2);
  assert.equal([codes(sync(laptop).diagnostics), idsAt(origin)], [[], []]);
});

test("--release lets it go, and a damaged list of addresses lets nothing go", () => {
  const { origin, laptop } = withWaitingRecord();
  const addresses = laptop.read(".git/majordomus/addresses");
  laptop.write(".git/majordomus/addresses", "");
  holds(laptop.json("continuity sync", { status: 13 }).error.message, "addresses is damaged");
  assert.equal(idsAt(origin), []);
  laptop.write(".git/majordomus/addresses", addresses);
  assert.is(sync(laptop, "--release").published, 1);
});

test("automatic sync keeps to the remote that it announced, on any branch", () => {
  const { origin, mine, laptop } = withTwoRemotes();
  laptop.git("config", "branch.main.pushRemote", "mine");
  assert.is(laptop.json("capture install --provider codex --auto-sync").remote, "mine");
  laptop.git("switch", "-qc", "feature", "--track", "origin/main");
  const id = leave(laptop, "Private.");
  laptop.json("continuity auto-sync");
  assert.equal([idsAt(origin), idsAt(mine)], [[], [id]]);
});

test.run();
