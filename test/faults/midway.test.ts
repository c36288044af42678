// Deaths inside git, and remotes that fail while it talks to them.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { overHttp } from "../support/http-remote.ts";
import {
  answer,
  assertOneLine,
  assertSound,
  freshBody,
  idsAt,
  leave,
  publish,
  STORE,
  until,
  writeScript,
} from "../support/plain-git.ts";
import { World } from "../support/world.ts";

/** Kills the command and its git, as a power cut would, while that git holds the lock of `ref`. */
async function cutDuring(machine, command, ref) {
  const pids = machine.path(".git/holding");
  const hook = writeScript(
    machine.path(".git/hooks/reference-transaction"),
    `[ $1 = prepared ] && grep -q ${ref} || exit 0\necho $PPID $$ >${pids}.tmp; mv ${pids}.tmp ${pids}; exec sleep 600`,
  );
  const running = machine.start(command);
  await until(() => existsSync(pids));
  running.child.kill("SIGKILL");
  for (const pid of machine.read(".git/holding").split(" ")) process.kill(Number(pid), "SIGKILL");
  await running;
  rmSync(hook);
  assert.ok(existsSync(machine.path(".git", `${ref}.lock`)));
}

test("the lock that a killed git leaves on the store is cleared by the next publish", async () => {
  const laptop = new World().clone("laptop");
  publish(laptop);
  laptop.json("handover", { input: freshBody() });
  await cutDuring(laptop, "continuity publish", STORE);
  assert.ok(laptop.json("continuity publish").written);
  assert.is(assertOneLine(laptop).length, 2);
  assertSound(laptop);
});

test("and the one that a killed fetch leaves, by the next sync", async () => {
  const world = new World();
  const laptop = world.clone("laptop");
  const { id } = leave(world.clone("desktop")).publish.record;
  await cutDuring(laptop, "continuity sync", "refs/majordomus/remotes/origin/continuity");
  assert.equal([laptop.json("continuity sync").fetched, idsAt(laptop)], [1, [id]]);
  assertSound(laptop);
});

test("a push that outlives its killed sync undoes nothing", async () => {
  const world = new World();
  const laptop = world.clone("laptop");
  const [held, freed] = ["held", "freed"].map((name) => join(world.root, name));
  const wait = `for _ in $(seq 1200); do [ -e ${freed} ] || sleep 0.1; done`;
  writeScript(laptop.path(".git/hooks/pre-push"), `[ -e ${held} ] && exit 0\necho $PPID >${held}; ${wait}`);
  const first = publish(laptop);
  const running = laptop.start("continuity sync");
  await until(() => existsSync(held));
  running.child.kill("SIGKILL");
  await running;
  const second = leave(laptop).publish.record;
  laptop.write("../../freed", "");
  await until(() => !/^[^Z]/.test(laptop.exec(["ps", "-o", "stat=", "-p", laptop.read("../../held").trim()]).stdout));
  assert.equal(idsAt(world.remote), [first.id, second.id].sort());
  assert.is(laptop.json("continuity status").store.sync, "in_sync");
  assertSound(laptop, world.remote);
});

const posting = (service) => ({ method, url }) => method === "POST" && url.endsWith(service);
const [isPush, isFetch] = [posting("git-receive-pack"), posting("git-upload-pack")];

/**
 * A laptop with one record to send and one to fetch, over HTTP. Whatever `work` does, a last sync must finish the job.
 */
function failing(name, work) {
  test(name, () => {
    const world = new World();
    const laptop = world.clone("laptop");
    const both = [leave(world.clone("desktop")).publish.record.id, publish(laptop).id].sort();
    return overHttp(world, async (remote) => {
      laptop.git("remote", "set-url", "origin", remote.url());
      await work({ world, laptop, remote });
      remote.fault = undefined;
      laptop.git("config", "majordomus.timeout", "600");
      assert.is((await answer(laptop, "continuity sync")).store.sync, "in_sync");
      for (const machine of [laptop, world.remote]) assert.equal(idsAt(machine), both);
      assertSound(laptop, world.remote);
    });
  });
}

for (const [step, isStep] of [["listing", isFetch], ["push", isPush]]) {
  failing(
    `a remote that stalls in the ${step} is given up on, and no git is left waiting`,
    async ({ laptop, remote }) => {
      remote.fault = (request) => isStep(request) && "stall";
      laptop.git("config", "majordomus.timeout", "3");
      const { action, detail } = await answer(laptop, "continuity sync", { status: 10 });
      assert.equal([action, detail.split(".")[0]], ["unreachable", "Nothing came for 3 s"]);
      await until(() => remote.stalled === 0);
    },
  );
}

failing("ending a stalled sync ends its git", async ({ laptop, remote }) => {
  remote.fault = (request) => isPush(request) && "stall";
  const running = laptop.start("continuity sync");
  await until(() => remote.stalled === 1);
  running.child.kill("SIGINT");
  await running;
  await until(() => remote.stalled === 0);
});

failing("a remote that dies mid-push is unreachable, and what was fetched is kept", async ({ laptop, remote }) => {
  let isDead = false;
  remote.fault = (request) => (isDead ||= isPush(request)) && "die";
  const { action, fetched, store } = await answer(laptop, "continuity sync", { status: 10 });
  assert.equal([action, fetched, store.sync], ["unreachable", 1, "pending"]);
});

failing("a push that is cut once is sent again", async ({ laptop, remote }) => {
  let pushes = 0;
  remote.fault = (request) => isPush(request) && ++pushes === 1 && "die";
  assert.equal([(await answer(laptop, "continuity sync")).published, pushes], [1, 2]);
});

failing("a push that lands and loses its answer counts, and is not sent again", async ({ world, laptop, remote }) => {
  remote.fault = (request) => isPush(request) && "vanish";
  assert.is((await answer(laptop, "continuity sync")).published, 1);
  assert.is(world.remote.git("rev-list", "--count", STORE), "2");
});

test.run();
