import { chmodSync, existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { codeOn } from "../support/code.ts";
import { holds, lacks } from "../support/episodes.ts";
import { handsOffMachines, round, save, savesOn, start, storeOf } from "../support/saves.ts";
import { body } from "../support/world.ts";

const two = () => handsOffMachines("laptop", "desktop");
const TOKEN = `ghp_${"Ab1".repeat(12)}`;

function addHook(machine, path, script) {
  machine.write(path, `#!/bin/sh\n${script}\n`);
  chmodSync(machine.path(path), 0o755);
}

test("a file with a secret stays, the rest goes, and both machines name it until it is settled", () => {
  const [, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n", "fixture.txt": `${TOKEN}\n` });
  start(desktop);
  assert.equal([desktop.read("a.txt"), existsSync(desktop.path("fixture.txt"))], ["one\n", false]);
  holds(laptop.run("status").stdout, "only on this machine: \"fixture.txt\"");
  assert.equal(laptop.json("status").next, []);
  for (const command of ["status", "context"]) {
    holds(desktop.run(command).stdout, "only partly here", "only on device \"laptop\": \"fixture.txt\"");
  }
  save(laptop, { "fixture.txt": "harmless\n" });
  start(desktop);
  for (const machine of [laptop, desktop]) lacks(machine.run("status").stdout, "could not be sent", "partly");
});

test("a commit with a secret holds back the code alone, and the earlier code is not taken for the newest", () => {
  const [{ remote }, laptop, desktop] = two();
  const earlier = save(laptop, { "a.txt": "one\n" });
  laptop.commit({ "b.txt": `${TOKEN}\n` }, `Add ${TOKEN}`);
  laptop.json(["decision", "add", "Keep the parser", "--why", "It works"]);
  save(laptop);
  assert.equal(codeOn(remote), [earlier]);
  desktop.json("arrive --accept-source");
  const { stdout } = desktop.run("context");
  holds(stdout, "Keep the parser", "an unpushed commit looks like it holds a secret");
  lacks(stdout, TOKEN);
});

test("words with a secret stay, and the code and the other words go", () => {
  const [, laptop, desktop] = two();
  const write = (...texts) => {
    laptop.git("config", "majordomus.autoSync", "false");
    laptop.json("handover", { input: body(...texts) });
    laptop.git("config", "majordomus.autoSync", "true");
  };
  write("Half done.", "Cover credit notes.");
  round(laptop);
  write(`The token is ${TOKEN}.`, "Log in.");
  laptop.json(["decision", "add", "Keep the parser", "--why", "It works"]);
  laptop.write("a.txt", "one\n");
  assert.equal([round(laptop), round(laptop)], ["refused", "nothing_new"]);
  start(desktop);
  const { stdout } = desktop.run("context");
  holds(stdout, "Cover credit notes.", "Keep the parser", "the newest words");
  lacks(stdout, TOKEN, "Log in.");
  assert.is(desktop.read("a.txt"), "one\n");
  holds(laptop.run("status").stdout, "only on this machine: the newest words");
  write("The token is in the vault.", "Log in.");
  round(laptop);
  lacks(laptop.run("status").stdout, "could not be sent");
});

test("where the host refuses the refs of saves, the words arrive and both machines are told of the code", () => {
  const [{ remote }, laptop, desktop] = two();
  addHook(remote, "hooks/update", "test $1 = refs/majordomus/continuity");
  laptop.json(["decision", "add", "Keep the parser", "--why", "It works"]);
  const first = save(laptop, { "a.txt": "one\n" });
  assert.equal([storeOf(remote), savesOn(remote), start(desktop).resumed], [[first], [], first]);
  holds(laptop.run("status").stdout, "refuses the refs of autosaves");
  const second = save(laptop, { "a.txt": "two\n" });
  assert.is(start(desktop).resumed, second);
  holds(desktop.run("context").stdout, "Keep the parser", "all new code (the remote refuses it)");

  addHook(remote, "hooks/update", "true");
  laptop.clock = () => new Date(Date.now() + 61 * 60_000);
  assert.equal([save(laptop, { "a.txt": "three\n" })], savesOn(remote));
  lacks(laptop.run("status").stdout, "refuses");
  start(desktop);
  assert.is(desktop.read("a.txt"), "three\n");
});

test("where it takes only branches, nothing is said to arrive until the advice is followed", () => {
  const [{ remote }, laptop, desktop] = two();
  addHook(remote, "hooks/update", "case $1 in refs/heads/*) ;; *) exit 1;; esac");
  laptop.json(["decision", "add", "Keep the parser", "--why", "It works"]);
  save(laptop, { "a.txt": "one\n" });
  lacks(laptop.run("status").stdout, "the words reach");
  const [, ...advised] = /git config \S+ \S+/.exec(laptop.run("sync", { status: 10 }).stdout)[0].split(" ");
  for (const machine of [laptop, desktop]) machine.git(...advised);
  round(laptop);
  holds(laptop.run("status").stdout, "the words reach");
  start(desktop);
  holds(desktop.run("context").stdout, "Keep the parser");
});

test("doctor warns when automatic sync has no hooks to start it", () => {
  const [, laptop] = two();
  const finding = () => laptop.json("doctor").findings.find(({ check }) => check === "capture").status;
  assert.is(finding(), "warning");
  laptop.git("config", "majordomus.autoSync", "false");
  assert.is(finding(), "ok");
});

test("where it refuses only new code, the last that it took stays, and saves do not pile up", () => {
  const [{ remote }, laptop] = two();
  const taken = save(laptop, { "a.txt": "one\n" });
  addHook(remote, "hooks/update", "case $1 in refs/majordomus/work/*) test $3 = $(echo $3 | tr 1-9a-f 0);; esac");
  let last;
  for (const step of [2, 3, 4, 5]) last = save(laptop, { "a.txt": `${step}\n` });
  assert.equal([codeOn(remote), savesOn(remote), storeOf(remote)], [[taken], [taken, last].sort(), []]);
  holds(laptop.run("status").stdout, "refuses the code");
});

test("a round's push passes by the pre-push hook, and a typed one does not", () => {
  const [, laptop] = two();
  addHook(laptop, ".git/hooks/pre-push", "touch .git/asked");
  save(laptop, { "a.txt": "one\n" });
  assert.not(existsSync(laptop.path(".git/asked")));
  laptop.json("leave", { input: body() });
  assert.ok(existsSync(laptop.path(".git/asked")));
});

test.run();
