// What keeps hooks and commands quick in a big checkout. Reads and processes are counted here, and timed in the
// benchmark.
import { Buffer } from "node:buffer";
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { LARGE_BYTES } from "../../src/host/git/large-files.ts";
import { Agent } from "../support/agents.ts";
import { hook, record, STATE } from "../support/episodes.ts";
import { gitsOf, logged } from "../support/plain-git.ts";
import { body, World } from "../support/world.ts";

const world = new World();

test("a large edited file is read again only once it has been touched", () => {
  const dev = world.clone("large");
  const log = join(dev.home, "reads");
  dev.git("config", "filter.counted.clean", `echo >>${log}; cat`);
  const filled = (byte) => Buffer.alloc(LARGE_BYTES + 1, byte);
  dev.commit({ ".gitattributes": "data.bin filter=counted\n", "data.bin": filled(0) });
  dev.write("data.bin", filled(1));
  const fingerprint = () => dev.json("leave", { input: body() }).publish.record.id;
  const day = () => [hook(dev, "start", "one"), hook(dev, "end", "one"), dev.json("status"), fingerprint()].at(-1);

  let [first, again] = [];
  assert.ok(logged(log, () => first = day()).length > 0);
  assert.equal(logged(log, () => again = day()), []);
  assert.is(again, first);

  dev.write("data.bin", filled(2));
  assert.is.not(fingerprint(), first);
  dev.write("data.bin", filled(0));
  assert.is(dev.json("status").unsent.files, 0);
});

test("a hook does not wait for git to read a large file, and the next command puts its guess right", () => {
  const dev = world.clone("slow");
  const gate = join(dev.home, "gate");
  // While the gate is there, no read of the file ends. The bound keeps a failing test from hanging.
  dev.git("config", "filter.slow.clean", `for _ in $(seq 600); do test -e ${gate} && sleep 0.1; done; cat`);
  const data = Buffer.alloc(LARGE_BYTES + 1);
  dev.commit({ ".gitattributes": "data.bin filter=slow\n", "data.bin": data });
  const setTime = (seconds) => utimesSync(dev.path("data.bin"), seconds, seconds);
  setTime(1e9);
  dev.git("status");
  setTime(1e9 + 60);
  dev.write("notes.txt", "1");

  writeFileSync(gate, "");
  assert.match(hook(dev, "start", "one").context, "2 changed");
  dev.write("more.txt", "1");
  assert.equal(record(dev, hook(dev, "end", "one").handover).fields.changed_files, [
    "data.bin",
    "more.txt",
    "notes.txt",
  ]);
  rmSync(gate);
  assert.is(dev.json("status").unsent.files, 2);
  assert.match(hook(dev, "start", "two").context, "2 changed");
});

test("with thousands of untracked files, however long their names, each note is small and gives their count", () => {
  const dev = world.clone("untracked");
  hook(dev, "start", "one");
  const folder = Array.from({ length: 4 }, () => "generated-".repeat(20)).join("/");
  for (let at = 0; at < 2000; at++) dev.write(`${folder}/${at}.js`, "");
  dev.json("checkpoint", { input: "Half done." });
  const { handover } = hook(dev, "end", "one");
  dev.json("handover", { input: body("A long account. ".repeat(1900)) });
  assert.is(record(dev, handover).fields.changed_total, "2000");
  const files = readdirSync(dev.path(STATE), { recursive: true }).filter((name) => name.endsWith(".md"));
  assert.ok(files.length >= 4);
  assert.equal(files.filter((name) => statSync(dev.path(STATE, name)).size >= 64 * 1024), []);
});

test("a command runs one git status, and no more gits for 300 edited files with CRLF than for 3", () => {
  const [few, many] = [3, 300].map((count) => {
    const dev = new World().clone("dev");
    const files = (text) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/${at}.js`, text]));
    dev.commit(files("one\r\n"));
    dev.git("config", "core.autocrlf", "true");
    dev.json("leave", { input: body(`Of ${count}.`) });
    hook(dev, "start", "one");
    for (const [path, text] of Object.entries(files("one\r\ntwo\r\n"))) dev.write(path, text);
    const works = [() => hook(dev, "end", "one"), () => dev.json("status"), () => dev.json("leave", { input: body() })];
    return works.map((work) => gitsOf([dev], work));
  });
  for (const [at, started] of many.entries()) {
    assert.is(started.filter((line) => / status /.test(line)).length, 1);
    assert.is(started.length, few[at].length);
  }
});

test("the hook after a tool starts no git while nothing has changed", () => {
  const agent = new Agent("claude-code", world.clone("quiet"));
  agent.send("start");
  const gits = () => gitsOf([agent.machine], () => agent.send("tool")).length;
  assert.ok(gits() > 0);
  assert.is(gits(), 0);
  agent.machine.git("config", "majordomus.askBeforeFull", "true");
  assert.ok(gits() > 0);
  assert.is(gits(), 0);
  agent.fill(190_000);
  assert.match(agent.send("tool"), "% full");
});

test.run();
