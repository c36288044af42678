// A disk that is really full, and folders that even root cannot write to.
import { mkdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { worktree } from "../branches/work.ts";
import { holds, hook } from "../support/episodes.ts";
import { assertOneLine, assertSound, freshBody, idsAt, leave, publish } from "../support/plain-git.ts";
import { body, World } from "../support/world.ts";
import { mounted, readOnly } from "./mounts.ts";

/** Runs `work` on a clone that has a small disk to itself. `fill` leaves that many blocks of it free. */
function onSmallDisk(world, name, work) {
  const disk = join(world.root, name);
  mkdirSync(disk);
  return mounted(["-t", "tmpfs", "-o", "size=4m", "tmpfs"], disk, () => {
    const ballast = join(disk, "ballast");
    const empty = () => rmSync(ballast, { force: true });
    const fill = (free) => {
      empty();
      const { bavail, bsize } = statfsSync(disk);
      writeFileSync(ballast, new Uint8Array((bavail - free) * bsize));
    };
    return work(world.clone(name), { fill, empty });
  });
}

/** Runs a command with ever more room until it succeeds, so that the disk fills at each of its writes in turn. */
function withEverMoreRoom({ fill, empty }, machine, command, prepare, afterwards) {
  for (let free = 0; free < 100; free++) {
    const options = prepare();
    fill(free);
    const { status, stdout, stderr } = machine.run(`${command} --json`, options);
    empty();
    if (status === 0) return assert.ok(free > 0, "it needed no room");
    assert.ok([10, 13].includes(status), stdout + stderr);
    assert.match(stdout, /ENOSPC|No space left|[Dd]isk space/);
    assert.not.match(stdout, "MAJORDOMUS_DEBUG");
    afterwards();
    assertSound(machine);
  }
  assert.unreachable("it never had room enough");
}

test("a publish that fills the disk says so, and the next one writes the record once", () =>
  onSmallDisk(new World(), "laptop", (laptop, disk) => {
    let count = 0;
    const prepare = () => void laptop.json("handover", { input: freshBody() });
    withEverMoreRoom(disk, laptop, "continuity publish", prepare, () => {
      laptop.json("continuity publish");
      assert.is(assertOneLine(laptop).length, ++count);
    });
  }));

test("a sync that fills the disk loses nothing on either side", () => {
  const world = new World();
  const desktop = world.clone("desktop");
  return onSmallDisk(world, "laptop", (laptop, disk) => {
    const ids = [];
    const prepare = () => void ids.push(leave(desktop).publish.record.id, publish(laptop).id);
    withEverMoreRoom(disk, laptop, "continuity sync", prepare, () => {
      assert.is(laptop.json("continuity sync").store.sync, "in_sync");
      for (const machine of [laptop, world.remote]) assert.equal(idsAt(machine), ids.sort());
    });
  });
});

test("a resume that fills the disk is finished by the next, with its decisions once", () => {
  const world = new World();
  const desktop = world.clone("desktop");
  return onSmallDisk(world, "laptop", (laptop, disk) => {
    let [id, count] = ["", 0];
    const prepare = () => {
      desktop.json(["decision", "add", `Choice ${++count}`, "--why", "Long reasons. ".repeat(200)]);
      id = leave(desktop).publish.record.id;
      laptop.json("continuity sync");
    };
    withEverMoreRoom(disk, laptop, "continuity resume", prepare, () => {
      assert.is(laptop.json(`continuity resume --record ${id}`).position.record, id);
      const log = laptop.read(".ai/local/state/decisions.md");
      assert.equal([/^## /gm, /^Carried: /gm].map((mark) => log.match(mark).length), [count, count]);
      assert.is(log.match(/Long reasons\./g).length, 200 * count);
    });
  });
});

test("a remote whose disk is full leaves the record pending, and takes it later", () => {
  const world = new World();
  const laptop = world.clone("laptop");
  return onSmallDisk(world, "host", (host, { fill, empty }) => {
    laptop.git("remote", "set-url", "origin", host.dir);
    const first = leave(laptop).publish.record;
    const { id } = publish(laptop);
    fill(0);
    const { action, store } = laptop.json("continuity sync", { status: 10 });
    assert.equal([action, store.sync], ["rejected", "pending"]);
    empty();
    laptop.json("continuity sync");
    assert.equal(idsAt(host), [first.id, id].sort());
  });
});

test("with the git directory and the home read-only, a handover is saved, and published later", async () => {
  const laptop = new World().clone("laptop");
  const refusal = () => laptop.json("continuity publish", { status: 13 }).error.message;
  await readOnly(laptop.path(".git"), async () => {
    await readOnly(laptop.home, () => {
      laptop.json("handover", { input: body("Kept through it.") });
      assert.match(refusal(), /Could not write .*node\.json/);
    });
    assert.match(refusal(), /Could not write .*\.git.majordomus.* Make its folder writable/);
  });
  assert.is(laptop.git("status", "--porcelain"), "");
  laptop.json("continuity publish");
  assert.match(assertOneLine(laptop)[0].handover.body, "Kept through it.");
});

test("with the main checkout read-only, a worktree saves a handover, and it outlives the worktree", async () => {
  const laptop = new World().clone("laptop");
  const side = worktree(laptop, "side", "-b", "side");
  side.json("start Rounding");
  await readOnly(laptop.dir, () => side.json("handover", { input: body("Kept through it.") }));
  hook(side, "start", "a");
  laptop.git("worktree", "remove", "../side");
  laptop.git("switch", "-q", "side");
  holds(laptop.run("context").stdout, "> Rounding", "> Kept through it.");
});

test("a checkout that is read-only all through is still read, planned and verified", async () => {
  const world = new World();
  const { id } = leave(world.clone("desktop")).publish.record;
  const laptop = world.clone("laptop");
  laptop.git("fetch", "-q", "origin", "refs/majordomus/*:refs/majordomus/*");
  await readOnly(laptop.dir, () => {
    assert.is(laptop.json("continuity status").store.records, 1);
    assert.is(laptop.json("continuity plan").record.id, id);
    assert.is(laptop.json("continuity verify").records, 1);
  });
});

test("an agent whose own settings are read-only keeps its hooks in the checkout, and the others are set up", async () => {
  const machine = new World().clone("managed");
  machine.write("../home/.claude/settings.json", "{}");
  machine.json("capture install --local --provider claude-code,codex");
  const { stdout } = await readOnly(join(machine.home, ".claude"), () => machine.run("setup"));
  holds(stdout, "~/.codex/hooks.json", "majordomus capture install --local --provider claude-code");
  const files = machine.json("capture status").agents.flatMap(({ files }) => files);
  assert.equal(files, [".claude/settings.local.json", "~/.codex/hooks.json"]);
});

test.run();
