// The real watcher: how it is woken, replaced and ended.
import { existsSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { holds } from "../support/episodes.ts";
import { answered, waitUntil, watcherFiles, watcherPid } from "../support/watcher.ts";
import { body } from "../support/world.ts";
import { complaints, ends, isAlive, reachesRemote, watched } from "./watched.ts";

test("one process sends each turn and handover, and ends with the session", () => {
  const { world, laptop, agent } = watched();
  const pid = watcherPid(laptop);
  for (const name of ["one.txt", "two.txt"]) reachesRemote(world, () => [laptop.write(name, "1"), agent.send("stop")]);
  reachesRemote(world, () => laptop.json("handover", { input: body() }));
  assert.equal([watcherPid(laptop), complaints(laptop)], [pid, ""]);
  agent.send("end");
  ends(pid);
  assert.equal([watcherFiles(laptop).reportOf("main").isSettled, complaints(laptop)], [true, ""]);
});

test("a tool wakes no running watcher; doctor names a killed one, and the next tool brings it back", () => {
  const { world, laptop, agent } = watched();
  const [pid, wake] = [watcherPid(laptop), watcherFiles(laptop).wakeOf("main")];
  agent.send("tool");
  assert.equal(watcherFiles(laptop).wakeOf("main"), wake);
  process.kill(pid, "SIGKILL");
  waitUntil(() => complaints(laptop).includes("no watcher is sending"));
  // The commit is all that tells the idle hook to look.
  reachesRemote(world, () => [laptop.commit({ "one.txt": "1" }), agent.send("tool")]);
  assert.is(complaints(laptop), "");
});

test("a start replaces the watcher after its round, and the new one has the new environment", () => {
  const { laptop, agent } = watched({ WHO: "first" });
  const [gate, log, pid] = [join(laptop.home, "gate"), join(laptop.home, "log"), watcherPid(laptop)];
  for (const file of [gate, log]) writeFileSync(file, "");
  const gated = `echo $WHO >>${log}; while test -e ${gate}; do sleep 0.1; done; git-upload-pack`;
  laptop.git("config", "remote.origin.uploadpack", gated);
  agent.send("prompt");
  waitUntil(() => readFileSync(log, "utf8"));
  new Agent("codex", laptop).send("start", {}, { env: { WHO: "second" } });
  assert.is(watcherPid(laptop), pid);
  rmSync(gate);
  ends(pid);
  answered(laptop);
  assert.match(readFileSync(log, "utf8"), /^(first\n)+(second\n)+$/);
});

test("one watcher serves every worktree, holds none of them, and outlives the one that started it", () => {
  const { world, laptop, agent } = watched();
  const linked = laptop.at(join(laptop.home, "linked"));
  laptop.git("worktree", "add", "-qb", "side", linked.dir);
  const other = new Agent("codex", linked);
  other.send("start");
  answered(laptop);
  const pid = watcherPid(laptop);
  if (existsSync("/proc/self/cwd") && !("Deno" in globalThis)) assert.is(readlinkSync(`/proc/${pid}/cwd`), "/");
  reachesRemote(world, () => [linked.write("side.txt", "1"), other.send("stop")]);
  answered(laptop);
  laptop.git("worktree", "remove", "--force", linked.dir);
  waitUntil(() => watcherFiles(laptop).checkouts().length === 1);
  reachesRemote(world, () => [laptop.write("main.txt", "1"), agent.send("stop")]);
  assert.equal([watcherPid(laptop), existsSync(linked.dir)], [pid, false]);
});

test("it ends when automatic sync is switched off, and when the clone is removed", () => {
  const { laptop, agent } = watched();
  const first = watcherPid(laptop);
  laptop.git("config", "majordomus.autoSync", "false");
  ends(first);
  laptop.git("config", "majordomus.autoSync", "true");
  agent.send("prompt");
  answered(laptop);
  const second = watcherPid(laptop);
  assert.ok(isAlive(second));
  rmSync(laptop.dir, { recursive: true });
  ends(second);
  assert.not(existsSync(laptop.dir));
});

test("a wake is answered whenever it meets a watcher that is about to end", () => {
  const { laptop, agent } = watched();
  agent.send("end");
  const files = watcherFiles(laptop);
  for (let turn = 0; turn < 6; turn++) {
    agent.send("stop");
    if (turn % 2) answered(laptop);
  }
  waitUntil(() => !files.isRunning());
  assert.is(files.reportOf("main").answered, files.wakeOf("main").id);
});

test("a sandbox or MAJORDOMUS_OFF wakes nothing, and the next hook outside does", () => {
  const { world, laptop, agent } = watched();
  const wake = watcherFiles(laptop).wakeOf("main");
  agent.send("stop", {}, { env: { MAJORDOMUS_OFF: "1" } });
  const { delivery } = laptop.json("handover", { input: body(), env: { CODEX_SANDBOX_NETWORK_DISABLED: "1" } });
  assert.equal([delivery.state, watcherFiles(laptop).wakeOf("main")], ["not_sent", wake]);
  reachesRemote(world, () => agent.send("tool"));
  assert.is.not(watcherFiles(laptop).wakeOf("main").id, wake.id);
});

test("a round that throws leaves the watcher running, and doctor gives the cause", () => {
  const { world, laptop, agent } = watched();
  const pid = watcherPid(laptop);
  laptop.git("config", "majordomus.privte", "true");
  laptop.write("one.txt", "1");
  agent.send("stop");
  answered(laptop);
  holds(complaints(laptop), "last round failed", "majordomus.privte", "It keeps trying");
  reachesRemote(world, () => [laptop.git("config", "--unset", "majordomus.privte"), agent.send("stop")]);
  answered(laptop);
  assert.equal([watcherPid(laptop), complaints(laptop)], [pid, ""]);
});

test.run();
