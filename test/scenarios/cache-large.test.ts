// A large store is read from an index and searched from a cache of its words. Neither may change an answer.
import { Buffer } from "node:buffer";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { leave, STORE, sync, tamper } from "../support/journey.ts";
import { pushPastWork } from "../support/past-work.ts";
import { gitsOf } from "../support/plain-git.ts";
import { devices } from "../support/private.ts";
import { forged } from "../support/stores.ts";
import { settled } from "../support/watcher.ts";

const CACHE = ".git/majordomus/cache";
const [INDEX, WORDS] = [`${CACHE}/summaries`, `${CACHE}/words`];
const COUNT = 240;

async function withPast() {
  const [world, laptop, desktop, stranger] = devices(2, "laptop", "desktop", "stranger");
  const ids = await pushPastWork([laptop, desktop], { count: COUNT, depth: 4 });
  return { world, laptop, desktop, stranger, ids };
}

const QUESTIONS = ["search 177x", "search ledger", "log --limit 300", "continuity status", "status", "continuity plan"];
const now = new Date();
const answers = (machine) => QUESTIONS.map((line) => machine.run(`${line} --json`, { now }).stdout);

/** What a clone says that has to read every record for each question. */
const uncached = (machine) =>
  QUESTIONS.map((line, at) => {
    // The questions after `log` go by what it has decrypted.
    for (const name of at <= 2 ? ["summaries", "words", "verdicts", "opened"] : []) {
      rmSync(machine.path(CACHE, name), { force: true });
    }
    return machine.run(`${line} --json`, { now }).stdout;
  });

test("with newer records beside the index, and with the index damaged, every answer is that of the records", async () => {
  const { laptop, desktop, ids } = await withPast();
  sync(desktop);
  answers(desktop);
  leave(laptop, "Καλημέρα, 世界.", "--private");
  sync(desktop);
  const given = answers(desktop);
  assert.equal(JSON.parse(given[0]).matches.map(({ record }) => record), [ids[177]]);
  assert.is(JSON.parse(given[3]).store.records, COUNT + 1);
  assert.equal([INDEX, WORDS].map((path) => statSync(desktop.path(path)).mode & 0o777), [0o600, 0o600]);
  assert.equal([uncached(desktop), answers(desktop)], [given, given]);

  const sound = readFileSync(desktop.path(INDEX), "latin1");
  assert.match(sound, "work/59");
  for (const damaged of [sound.replace("work/59", "work/95"), sound.slice(0, sound.length / 2), ""]) {
    desktop.write(INDEX, Buffer.from(damaged, "latin1"));
    assert.equal(answers(desktop), given);
  }
});

test("once it is read, no command streams the store again, even one that holds a stray file", async () => {
  const { desktop } = await withPast();
  const streams = () => gitsOf([desktop], () => answers(desktop)).filter((line) => line.includes("--batch --buffer"));
  sync(desktop);
  assert.is(streams().length, 1, "the first search reads the words");
  assert.equal(streams(), []);
  tamper(desktop, [["notes.txt", "hello"]]);
  assert.equal(streams(), []);
  assert.is(desktop.run("continuity status --json").json.store.records, COUNT);
});

test("a record of the index that changes under its name is judged again", async () => {
  const { desktop, ids } = await withPast();
  sync(desktop);
  const path = `records/${ids[9]}.json`;
  tamper(desktop, [[path, forged({ path, bytes: desktop.git("show", `${STORE}:${path}`) }).bytes.toString()]]);
  const { records, refused } = desktop.run("continuity status --json").json.store;
  assert.equal([records, refused], [COUNT - 1, 1]);
});

test("a withdrawn record's words leave the caches", async () => {
  const { desktop, ids } = await withPast();
  sync(desktop);
  answers(desktop);
  assert.match(desktop.read(WORDS), "Step 177x");
  assert.match(desktop.read(INDEX), `${ids[177]}.json`);
  desktop.json(["continuity", "withdraw", ids[177]]);
  sync(desktop);
  assert.is(desktop.run("search 177x --json").json.total, 0);
  assert.not.match(desktop.read(WORDS), "Step 177x");
  assert.not.match(desktop.read(INDEX), `${ids[177]}.json`);
  assert.match(desktop.read(WORDS), "Step 178x");
});

test("another key in the same clone gets nothing that the first has decrypted", async () => {
  const { desktop, stranger } = await withPast();
  sync(desktop);
  assert.match(answers(desktop).join(), "work/59");
  assert.not.match(answers(stranger.at(desktop.dir)).slice(0, 3).join(), /work\/59|Step 177x/);
});

test("a fresh clone's start resumes the latest work, and the old ends are read afterwards", async () => {
  const { world, laptop, desktop } = await withPast();
  laptop.json("setup --hands-off --provider claude-code");
  leave(laptop, "The newest step.");
  settled(laptop);
  const fresh = world.clone("fresh");
  const again = desktop.at(fresh.dir);
  again.json("setup --hands-off --provider claude-code");
  assert.match(new Agent("claude-code", again).send("start"), "The newest step.");
  settled(again);
  assert.ok(existsSync(again.path(INDEX)));
  assert.match(again.read(INDEX) + again.read(`${CACHE}/opened`), "work/0");
});

test.run();
