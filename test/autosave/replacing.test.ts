import { cpSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { codeOn, take, workOf } from "../support/code.ts";
import { holds, ledger, names } from "../support/episodes.ts";
import { codes, leave, tamper } from "../support/journey.ts";
import { assertUnseen, whileAway } from "../support/private.ts";
import { handsOffMachines, round, save, savesOn, start, storeOf } from "../support/saves.ts";

const two = () => handsOffMachines("laptop", "desktop");

test("each save takes the place of the last, on the remote, in git, in the log and in local state", () => {
  const [{ remote }, laptop] = two();
  let last;
  for (const step of [1, 2, 3, 4]) last = save(laptop, { "quokka.txt": `wombat ${step}\n` });
  for (const place of [remote, laptop]) {
    assert.equal([savesOn(place), codeOn(place), storeOf(place)], [[last], [last], []]);
  }
  assert.equal([names(laptop, "handovers").length, ledger(laptop).length], [1, 1]);
  assert.is(laptop.run("log").stdout.match(/^.*laptop.*autosave.*$/gm).length, 1);
  assert.is(round(laptop), "nothing_new");
  assert.equal(laptop.json("status").unsent, { handover: false, records: 0, commits: 0, files: 0 });
  assert.is(laptop.json("continuity status").store.sync, "in_sync");
  assert.is(laptop.run("doctor").stdout.includes("is gone"), false);
  assertUnseen(remote, "quokka", "wombat");
});

test("the objects of replaced saves leave .git", () => {
  const [, laptop, desktop] = two();
  const minutes = [0, 1, 2, 3, 4, 5].map((minute) => {
    laptop.clock = desktop.clock = () => new Date(Date.now() + minute * 60_000);
    save(laptop, { "a.txt": `step ${minute}\n` });
    round(desktop);
    return [laptop, desktop].map((machine) => machine.git("count-objects").split(" ")[0]);
  });
  assert.equal(minutes.at(-1), minutes[2]);
  for (const machine of [laptop, desktop]) machine.git("fsck");
});

test("work that begins after done is saved, though all of it is committed", () => {
  const [, laptop, desktop] = two();
  leave(laptop, "Nearly.");
  laptop.json("done");
  laptop.commit({ "a.txt": "the next thing\n" });
  save(laptop);
  start(desktop);
  assert.equal(workOf(desktop), workOf(laptop));
});

test("staging alone, a commit and its push are each saved", () => {
  const [{ remote }, laptop, desktop] = two();
  save(laptop, { "a.txt": "edited\n" });
  for (const words of ["add -A", "commit -qm Edit", "push -q"]) {
    laptop.git(...words.split(" "));
    save(laptop);
    start(desktop);
    assert.equal(workOf(desktop), workOf(laptop), words);
  }
  assert.equal(codeOn(remote), []);
});

test("a written handover and an ending replace the saves, and are all that the store gains", () => {
  const [{ remote }, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  start(desktop);
  save(laptop, { "a.txt": "two\n" });
  const written = leave(laptop, "Half done.");
  assert.equal([savesOn(remote), storeOf(remote), codeOn(remote)], [[], [written], [written]]);
  assert.is(start(desktop).resumed, written);
  assert.is(desktop.read("a.txt"), "two\n");

  save(laptop, { "a.txt": "three\n" });
  laptop.commit();
  const ended = laptop.json("done").publish.record.id;
  assert.equal([savesOn(remote), storeOf(remote).sort(), codeOn(remote)], [[], [written, ended].sort(), []]);
  assert.is(round(laptop), "nothing_new");
  assert.equal([start(desktop), desktop.json("status").handover.state], [{}, "done"]);
});

test("a save joins the store only when another device goes on from it", () => {
  const [{ remote }, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  start(desktop);
  const second = save(laptop, { "a.txt": "two\n" });
  start(desktop);
  assert.equal([round(desktop), storeOf(remote)], ["nothing_new", []]);
  const theirs = save(desktop, { "b.txt": "three\n" });
  assert.equal([storeOf(remote), savesOn(remote), codeOn(remote)], [[second], [theirs], [theirs]]);
  const last = save(desktop, { "b.txt": "four\n" });
  assert.equal([round(laptop), start(laptop).resumed, round(laptop)], ["nothing_new", last, "nothing_new"]);
  assert.equal(workOf(laptop), workOf(desktop));
  assert.equal([storeOf(remote), savesOn(laptop), savesOn(desktop)], [[second], [last], [last]]);
  const { ok, records, saves, diagnostics } = laptop.json("continuity verify --strict --remote origin");
  assert.equal([ok, records, saves, diagnostics], [true, 1, 1, []]);
});

test("edits on both machines are both saved, as a fork that a merge settles for both", () => {
  const [{ remote }, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  start(desktop);
  const ours = save(laptop, { "a.txt": "two\n" });
  save(desktop, { "b.txt": "other\n" });
  assert.is(start(desktop).held.why, "several");
  assert.is(desktop.read("a.txt"), "one\n");
  take(desktop, "--merge", "--record", ours);
  const merged = save(desktop);
  assert.is(start(laptop).resumed, merged);
  assert.equal([laptop.read("a.txt"), laptop.read("b.txt")], ["two\n", "other\n"]);
  assert.equal([savesOn(remote), codeOn(remote)], [[merged], [merged]]);
});

test("a save with no code of its own gives way to the machine that is at work", () => {
  const [, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  start(desktop);
  desktop.json(["decision", "add", "Keep the parser", "--why", "It works"]);
  save(desktop);
  const newest = save(laptop, { "a.txt": "two\n" });
  assert.equal([laptop.json("status").standing.current.state, start(desktop).resumed], ["here", newest]);
  assert.is(desktop.read("a.txt"), "two\n");
});

test("a command that names a replaced save means the one that replaced it", () => {
  const [, laptop, desktop] = two();
  const first = save(laptop, { "a.txt": "one\n" });
  round(desktop);
  save(laptop, { "a.txt": "two\n" });
  round(desktop);
  assert.not(savesOn(desktop).includes(first));
  take(desktop, "--record", first.slice(0, 12));
  assert.is(desktop.read("a.txt"), "two\n");
});

test("nothing is saved out of reach of the remote, and the next round has it all, of every branch", () => {
  const [{ remote }, laptop, desktop] = two();
  whileAway(remote, () => {
    laptop.git("switch", "-qc", "first");
    laptop.commit({ "a.txt": "first\n" });
    assert.is(round(laptop), "kept_local");
    laptop.git("switch", "-qc", "second", "main");
    laptop.write("b.txt", "second\n");
    assert.equal([round(laptop), savesOn(laptop)], ["kept_local", []]);
  });
  save(laptop);
  desktop.json("sync");
  const waiting = Object.fromEntries(desktop.json("status").waiting.map(({ branch, id }) => [branch, id]));
  take(desktop, "--record", waiting.first);
  assert.is(desktop.read("a.txt"), "first\n");
  take(desktop, "--record", waiting.second);
  assert.equal(workOf(desktop), workOf(laptop));
});

test("edits that go along to a new branch leave no work behind on the default one", () => {
  const [{ remote }, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  laptop.git("switch", "-qc", "feature");
  const moved = save(laptop);
  assert.equal([savesOn(remote), codeOn(remote)], [[moved], [moved]]);
  assert.equal([start(desktop), desktop.git("status", "--porcelain")], [{ held: { record: moved } }, ""]);
});

test("where that branch has other work, it is saved without them, and the new branch is named", () => {
  const [, laptop, desktop] = two();
  leave(laptop, "On main.");
  save(laptop, { "a.txt": "one\n" });
  laptop.git("switch", "-qc", "feature");
  const moved = save(laptop);
  const { resumed, held } = start(desktop);
  assert.equal([!!resumed, held, desktop.git("status", "--porcelain")], [true, { record: moved }, ""]);
  assert.not.match(desktop.run("status").stdout, "backup");
});

for (const isCommitted of [false, true]) {
  test(`a new file that goes along${isCommitted ? " into a commit" : ""} leaves the old branch on every machine`, () => {
    const [, laptop, desktop] = two();
    leave(laptop, "On main.");
    laptop.commit({ "b.txt": "not pushed\n" });
    save(laptop, { "new.txt": "moves\n", "notes.txt": "ignored on the desktop\n" });
    desktop.write(".git/info/exclude", "notes.txt\n");
    start(desktop);
    save(desktop, { "more.txt": "moves too\n" });
    desktop.git("switch", "-qc", "feature");
    if (isCommitted) desktop.commit({ "new.txt": "moves\n" });
    save(desktop);
    start(laptop);
    assert.is(laptop.git("status", "--porcelain"), "?? notes.txt");
    laptop.json("arrive --take");
    assert.equal([laptop.read("new.txt"), laptop.read("more.txt")], ["moves\n", "moves too\n"]);
  });
}

test("edits that went along leave a machine that missed the clean save, once a third has gone on from that", () => {
  const [, laptop, desktop, tablet] = handsOffMachines("laptop", "desktop", "tablet");
  leave(laptop, "On main.");
  save(laptop, { "a.txt": "moves\n" });
  start(desktop);
  save(desktop, { "more.txt": "moves too\n" });
  desktop.git("switch", "-qc", "feature");
  save(desktop);
  start(tablet);
  save(tablet, { "b.txt": "stays on main\n" });
  start(laptop);
  assert.equal(workOf(laptop), workOf(tablet));
});

test("a copy of a clone never replaces the saves of the original", () => {
  const [{ remote }, laptop] = two();
  save(laptop, { "a.txt": "one\n" });
  const copy = laptop.at(`${laptop.dir}-copy`);
  cpSync(laptop.dir, copy.dir, { recursive: true });
  const saves = [save(laptop, { "a.txt": "original\n" }), save(copy, { "a.txt": "copy\n" })].sort();
  assert.equal([savesOn(remote), codeOn(remote)], [saves, saves]);
});

test("saves are replaced in a checkout that serves as the remote, and it keeps the one that it stands on", () => {
  const [, laptop, desktop] = two();
  laptop.git("remote", "add", "desktop", `file://${desktop.dir}`);
  laptop.git("fetch", "-q", "desktop");
  laptop.git("config", "majordomus.remote", "desktop");
  for (const text of ["one\n", "two\n", "three\n"]) {
    const id = save(laptop, { "a.txt": text });
    assert.is(desktop.run("sync").stderr, "");
    assert.equal([start(desktop).resumed, desktop.read("a.txt")], [id, text]);
    assert.equal([savesOn(desktop), storeOf(desktop)], [[id], []]);
  }
});

test("a merged branch's last save ends in the store", () => {
  const [{ remote }, laptop, desktop] = two();
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "a.txt": "one\n" });
  save(laptop);
  laptop.git("push", "-q", "origin", "feature");
  const last = save(laptop);
  laptop.git("switch", "-q", "main");
  laptop.git("merge", "-q", "--no-ff", "-m", "Merge", "feature");
  laptop.git("push", "-q", "origin", "main", ":feature");
  round(laptop);
  assert.equal([savesOn(remote), storeOf(remote)], [[], [last]]);
  desktop.git("pull", "-q");
  assert.equal(start(desktop), {});
});

test("a forged save is not read, fails verify, and its owner sends the true one again", () => {
  const [{ remote }, laptop, desktop] = two();
  const id = save(laptop, { "a.txt": "one\n" });
  const [ref, path] = [`refs/majordomus/saves/${id}`, `records/${id}.json`];
  tamper(remote, [[path, remote.git("show", `${ref}:${path}`).replace("laptop", "tablet")]], ref);
  assert.equal(start(desktop), {});
  assert.equal(codes(desktop.json("continuity verify --remote origin", { status: 10 }).diagnostics), ["id_mismatch"]);
  round(laptop);
  assert.is(start(desktop).resumed, id);
});

test("a withdrawn save leaves the remote, and its words are not sent again", () => {
  const [{ remote }, laptop, desktop] = two();
  laptop.json(["decision", "add", "Use the quokka", "--why", "It is there"]);
  save(laptop, { "a.txt": "one\n" });
  laptop.json(["continuity", "withdraw", save(laptop, { "a.txt": "two\n" })]);
  const next = save(laptop, { "a.txt": "three\n" });
  assert.equal(savesOn(remote), [next]);
  start(desktop);
  assert.not.match(desktop.run("context").stdout, "quokka");
  holds(desktop.read("a.txt"), "three");
});

test.run();
