import { test } from "uvu";
import * as assert from "uvu/assert";
import { assertSound, BRANCH, idsAt, leave, publish, STORE, writeScript } from "../support/plain-git.ts";
import { World } from "../support/world.ts";

const refsOf = (machine) => machine.git("for-each-ref");

test("a remote that takes only branches gets the records on one, where a peer with no flag finds them", () => {
  const world = new World();
  writeScript(
    world.remote.path("hooks/update"),
    `case $1 in refs/heads/*) ;; *) echo "Error code: 403"; exit 1;; esac`,
  );
  const [sandbox, desktop] = [world.clone("sandbox"), world.clone("desktop")];
  const { publish: { record }, sync } = leave(sandbox, [], { status: 10 });
  assert.equal([sync.action, sync.published, sync.store.records], ["rejected", 0, 1]);
  for (const said of ["Error code: 403", `majordomus.ref ${BRANCH}`, "continuity export"]) {
    assert.match(sync.detail, said);
  }

  assert.is(sandbox.json(`continuity sync --ref ${BRANCH}`).action, "published");
  assert.is(world.remote.git("rev-parse", `${BRANCH}^{tree}`), sandbox.git("rev-parse", `${STORE}^{tree}`));
  assert.is(world.remote.exec(["git", "merge-base", "main", BRANCH]).status, 1);
  assert.is(sandbox.git("branch", "--format=%(refname:short)"), "main");

  sandbox.commit({ ".ai/repo/continuity.yaml": `ref: ${BRANCH}\n` });
  sandbox.git("push", "-q");
  desktop.git("pull", "-q");
  assert.is(desktop.json("arrive").plan.record.id, record.id);
  assert.is(leave(desktop).sync.store.sync, "in_sync");
  assert.is(idsAt(world.remote, BRANCH).length, 2);
  assertSound(world.remote);
});

test("records on the default ref come along when the ref for records changes", () => {
  const world = new World();
  leave(world.clone("laptop"));
  const desktop = world.clone("desktop", "-c", `majordomus.ref=${BRANCH}`);
  const { sync } = leave(desktop);
  assert.equal([sync.fetched, sync.published], [1, 2]);
  assert.equal([idsAt(world.remote).length, idsAt(world.remote, BRANCH).length], [1, 2]);
});

test("a mistyped --ref commits to nobody's work", () => {
  const world = new World();
  const [laptop, desktop] = [world.clone("laptop"), world.clone("desktop")];
  desktop.git("switch", "-q", "--orphan", "pages");
  desktop.commit({ "index.html": "<p>Hello\n", "records/a.json": "{}" });
  desktop.git("push", "-q", "origin", "pages");
  laptop.git("branch", "unpushed");
  publish(laptop);
  const before = [refsOf(world.remote), refsOf(laptop)];
  for (const name of ["main", "pages", "unpushed"]) {
    const { action, detail } = laptop.json(`continuity sync --ref refs/heads/${name}`, { status: 10 });
    assert.is(action, "rejected");
    assert.match(detail, `refs/heads/${name} holds work`);
  }
  for (
    const ref of ["continuity", "refs/heads/a..b", "refs/heads/*", "refs/tags/v1", "+refs/heads/x:refs/heads/main"]
  ) {
    assert.is(laptop.json(`continuity sync --ref ${ref}`, { status: 2 }).error.code, "ref_invalid");
  }
  assert.equal([refsOf(world.remote), refsOf(laptop)], before);
});

test("nothing is pushed to a store that holds only another repository's records", () => {
  const [world, stranger] = [new World(), new World()];
  leave(stranger.clone("theirs"));
  const laptop = world.clone("laptop");
  laptop.git("remote", "add", "stranger", stranger.remote.dir);
  const before = refsOf(stranger.remote);
  const { sync } = leave(laptop, ["--remote", "stranger"], { status: 10 });
  assert.equal([sync.action, sync.fetched, idsAt(laptop).length], ["rejected", 0, 1]);
  assert.match(sync.detail, "only another repository's records");
  assert.is(refsOf(stranger.remote), before);
});

test("a store that was deleted on the remote is put back", () => {
  const world = new World();
  const laptop = world.clone("laptop");
  const { record } = leave(laptop).publish;
  world.remote.git("update-ref", "-d", STORE);
  assert.is(laptop.json("continuity sync").action, "published");
  assert.equal(idsAt(world.remote), [record.id]);
});

test.run();
