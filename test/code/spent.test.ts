// Automatic code leaves nothing behind in `.git`, deletes nothing of the user's, and takes none of git's locks.
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { noteSpent, sweepSpent } from "../../src/host/carry/spent.ts";
import { openRepository } from "../../src/host/git/repository.ts";
import { automaticMachines, objectBytes, save, take, workOf } from "../support/code.ts";
import { body } from "../support/world.ts";

const MIB = 2 ** 20;
const ASIDE = ".git/majordomus/cache/objects";
const has = (machine, id) => machine.tryGit("cat-file", "-e", id).status === 0;
const commitOf = (machine, { record }) => machine.git("rev-parse", `refs/majordomus/work/${record.id}`);

/** Syncs twice, with a minute between, so that all that is spent has waited out its grace. */
function sweep(machine) {
  for (const minutes of [0, 1]) machine.json("sync", { now: new Date(Date.now() + minutes * 60_000) });
}

/** With no garbage, and no fault, git says nothing. */
function assertTidy(machine) {
  const { status, stdout, stderr } = machine.tryGit("fsck", "--unreachable", "--no-progress");
  assert.equal([status, stdout + stderr], [0, ""]);
}

function saveTwice(machine, between = () => {}) {
  machine.write("a.txt", "first");
  const first = commitOf(machine, save(machine));
  between(first);
  machine.write("a.txt", "second");
  save(machine);
  return first;
}

test("saves leave no object among the user's, and finished work leaves only its commit", () => {
  const { laptop } = automaticMachines();
  for (let step = 0; step < 4; step++) {
    laptop.write("src/large.bin", randomBytes(2 * MIB));
    laptop.write("a.txt", `step ${step}`);
    save(laptop);
  }
  sweep(laptop);
  assertTidy(laptop);
  assert.is(Math.round(objectBytes(laptop) / (2 * MIB)), 2);
  assert.equal(laptop.json("status").unsent.files, 0);
  laptop.git("add", "src", "a.txt");
  laptop.git("commit", "-qm", "Finish");
  laptop.git("push", "-q");
  laptop.json("done");
  sweep(laptop);
  assertTidy(laptop);
  assert.ok(objectBytes(laptop) < 2 * MIB + MIB / 8);
});

test("a spent payload waits out its grace, and any gc", () => {
  const { laptop } = automaticMachines();
  const now = new Date();
  laptop.clock = () => now;
  const first = saveTwice(laptop);
  laptop.json("sync");
  assert.ok(has(laptop, first));
  laptop.write(".git/gc.pid", "1 elsewhere");
  sweep(laptop);
  assert.ok(has(laptop, first));
  rmSync(laptop.path(".git/gc.pid"));
  sweep(laptop);
  assert.not(has(laptop, first));
});

for (
  const [what, need] of Object.entries({
    "a tag": (machine, commit) => machine.git("tag", "kept", commit),
    "a reflog": (machine, commit) => {
      for (const tip of [commit, "HEAD"]) machine.git("branch", "-f", "other", tip);
    },
    "a commit graph": (machine) => machine.git("commit-graph", "write", "--reachable"),
    "a staged file": (machine, commit) => {
      machine.exec(["sh", "-c", `git cat-file blob ${commit}:payload >copy.age && git add copy.age`]);
    },
  })
) {
  test(`a payload that ${what} needs is not deleted`, () => {
    const { laptop } = automaticMachines();
    const first = saveTwice(laptop, (commit) => need(laptop, commit));
    sweep(laptop);
    assert.ok(has(laptop, `${first}:payload`));
    laptop.git("fsck");
  });
}

test("a save that was noted is deleted, unless its record has joined the store", async () => {
  const { laptop } = automaticMachines();
  const { id } = save(laptop).record;
  const stored = laptop.git("rev-parse", `refs/majordomus/continuity:records/${id}.json`);
  const made = (words, input) => laptop.exec(["git", ...words.split(" ")], { input }).stdout.trim();
  const saves = [[id, stored], ["0".repeat(32), made("hash-object -w --stdin", "another")]].map(([name, blob]) => {
    const records = made("mktree", `100644 blob ${blob}\t${name}.json\n`);
    const tree = made("mktree", `040000 tree ${records}\trecords\n`);
    return [laptop.git("commit-tree", "-m", "A save", tree), tree, records, blob];
  });
  const repository = await openRepository(laptop.dir, laptop.env);
  for (const objects of saves) noteSpent(repository, objects);
  const sweepAt = (seconds) => sweepSpent({ ...repository, now: () => new Date(seconds * 1000) });
  assert.equal([await sweepAt(0), await sweepAt(1), await sweepAt(10)], [true, true, false]);
  repository.git.close();
  assert.equal(saves.map((objects) => objects.filter((one) => has(laptop, one)).length), [4, 0]);
});

test("what a remote offers as code is never deleted, since it may be the user's own", () => {
  const { world, laptop, desktop } = automaticMachines();
  laptop.write("a.txt", "edit");
  const { id } = save(laptop).record;
  world.remote.git("update-ref", `refs/majordomus/work/${id}`, "main");
  assert.is(desktop.json("arrive --take", { status: 10 }).code.refusal.code, "code_altered");
  sweep(desktop);
  desktop.git("fsck");
});

test("the user's git never comes to rely on our folder, and a backup is whole without it", () => {
  const { world, laptop, desktop } = automaticMachines();
  // Git reads a colon in a list of object folders as the end of one.
  const moved = laptop.at(`${world.root}/laptop/a:"b`);
  renameSync(laptop.dir, moved.dir);
  moved.write("src/staged.txt", "saved, then staged");
  moved.write("src/new.txt", "only saved");
  save(moved);
  assert.not(has(moved, moved.git("hash-object", "src/new.txt")));
  moved.git("add", "src/staged.txt");
  save(moved);
  take(desktop);
  desktop.write("src/new.txt", "replaced");
  save(desktop);
  const [backup] = take(moved).code.backups;
  rmSync(moved.path(ASIDE), { recursive: true });
  moved.git("fsck");
  assert.equal(workOf(moved), workOf(desktop));
  assert.is(moved.git("show", `${backup}:src/new.txt`), "only saved");
});

test("code that was discarded is backed up when the work ends", () => {
  const { laptop } = automaticMachines();
  laptop.write("new.txt", "only saved");
  save(laptop);
  rmSync(laptop.path("new.txt"));
  const [{ ref }] = laptop.json("done").publish.backups;
  rmSync(laptop.path(ASIDE), { recursive: true });
  assert.is(laptop.git("show", `${ref}:new.txt`), "only saved");
});

test("a state whose commit git has pruned, or whose objects a power cut blanked, does not stop the saves", () => {
  const { laptop, desktop } = automaticMachines();
  laptop.commit({ "lib/one.txt": "1" });
  laptop.write("a.txt", "edit");
  save(laptop);
  laptop.git("reset", "-q", "origin/main");
  laptop.git("reflog", "expire", "--expire=now", "--all");
  laptop.git("gc", "-q", "--prune=now");
  laptop.json("status");
  save(laptop);

  for (const name of readdirSync(laptop.path(ASIDE), { recursive: true }).filter((name) => /^..\/./.test(name))) {
    rmSync(laptop.path(ASIDE, name));
    writeFileSync(laptop.path(ASIDE, name), "");
  }
  laptop.json("status");
  laptop.write("b.txt", "edit");
  save(laptop);
  take(desktop);
  assert.equal(workOf(desktop), workOf(laptop));
});

test("a save neither writes the index nor starts git's housekeeping", () => {
  const { world, laptop, desktop } = automaticMachines();
  desktop.json("leave", { input: body("Something to fetch.") });
  laptop.json("arrive");
  desktop.json("leave", { input: body("More to fetch.") });
  laptop.commit({ "c.txt": "unpushed" });
  const trace = `${world.root}/trace`;
  // Only this file can ask for a trace, and through it the gits that git starts are seen too.
  laptop.git("config", "--global", "trace2.normalTarget", trace);
  world.remote.git("config", "receive.autogc", "false");
  laptop.git("config", "core.untrackedCache", "true");
  laptop.write("large.bin", randomBytes(MIB));
  utimesSync(laptop.path("b.txt"), 1, 1);
  const index = () => [statSync(laptop.path(".git/index")).ino, readFileSync(laptop.path(".git/index"), "hex")];
  const before = index();
  saveTwice(laptop);
  sweep(laptop);
  const commands = new Set(readFileSync(trace, "utf8").match(/(?<= cmd_name )\S+/g));
  assert.ok(["status", "fetch", "push"].every((command) => commands.has(command)));
  assert.equal(["gc", "maintenance", "update-index", "pack-refs", "diff"].filter((name) => commands.has(name)), []);
  assert.equal(index(), before);
});

test.run();
