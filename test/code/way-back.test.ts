// What a checkout sent away, and has not changed since, gives way to the work that continues it.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { choose, kinds, synced } from "../support/choices.ts";
import { carry, filesOf, refused, take, twoMachines, workOf } from "../support/code.ts";
import { body } from "../support/world.ts";

const backupsOf = (machine) =>
  machine.git("for-each-ref", "--format=%(refname)", "refs/majordomus/backup/").split("\n").filter(Boolean);

/** The laptop has two commits on a branch, and the desktop has dropped one and rewritten the other. */
function rewritten(send) {
  const { laptop, desktop } = twoMachines();
  laptop.git("switch", "-qc", "feature");
  laptop.commit({ "kept.txt": "1" });
  const tip = laptop.commit({ "dropped.txt": "1" });
  send(laptop);
  take(desktop);
  desktop.git("reset", "-q", "--hard", "origin/main");
  desktop.commit({ "kept.txt": "1" }, "squashed");
  send(desktop);
  return { laptop, desktop, tip };
}

function push(machine) {
  machine.git("push", "-qf", "origin", "feature");
  machine.json("leave", { input: body() });
}

for (const [how, send] of Object.entries({ carried: carry, pushed: push })) {
  test(`commits that were ${how} are replaced by their rewrite, with a backup`, () => {
    const { laptop, desktop, tip } = rewritten(send);
    choose(laptop, synced(laptop), "take");
    assert.equal(workOf(laptop), workOf(desktop));
    assert.equal(backupsOf(laptop).map((ref) => laptop.git("rev-parse", `${ref}^`)), [tip]);
  });
}

test("a commit made since is merged with the rewrite, and the dropped one stays dropped", () => {
  const { laptop, desktop } = rewritten(carry);
  laptop.commit({ "since.txt": "1" });
  const standing = synced(laptop);
  assert.equal(kinds(standing), ["merge", "replace"]);
  choose(laptop, standing, "merge");
  assert.equal(filesOf(laptop), { ...filesOf(desktop), "since.txt": "file 1" });
});

test("a commit that was only reset away may have been meant to stay, so a person chooses", () => {
  const { laptop, desktop } = twoMachines();
  laptop.commit({ "kept.txt": "1" });
  laptop.commit({ "dropped.txt": "1" });
  carry(laptop);
  take(desktop);
  desktop.git("reset", "-q", "--hard", "HEAD^");
  carry(desktop);
  choose(laptop, synced(laptop), "replace");
  assert.equal(workOf(laptop), workOf(desktop));
});

test("edits give way to work that went on under a new branch", () => {
  const { laptop, desktop } = twoMachines();
  laptop.write("a.txt", "begun");
  carry(laptop);
  take(desktop);
  desktop.git("switch", "-qc", "feature");
  desktop.write("a.txt", "further");
  carry(desktop);
  choose(laptop, synced(laptop), "take");
  assert.equal([workOf(laptop), synced(laptop).waiting], [workOf(desktop), []]);
});

test("they give way file by file, though another edit has been carried since", () => {
  const { laptop, desktop } = twoMachines();
  laptop.write("a.txt", "begun");
  carry(laptop);
  take(desktop);
  desktop.write("a.txt", "further");
  const theirs = carry(desktop);
  laptop.write("b.txt", "unrelated");
  carry(laptop);
  assert.equal(take(laptop, "--record", theirs).code.kept, ["b.txt"]);
  assert.is(laptop.read("a.txt"), "further");
});

test("they stay where the other machine left without its own", () => {
  const { laptop, desktop } = twoMachines();
  laptop.write("a.txt", "begun");
  carry(laptop);
  take(desktop);
  desktop.write("b.txt", "committed");
  desktop.git("commit", "-qm", "part", "b.txt");
  desktop.git("push", "-q");
  desktop.json("leave", { input: body() });
  choose(laptop, synced(laptop), "take");
  assert.equal(workOf(laptop), workOf(desktop));
});

test("a commit that the other machine never had is not taken for one that it dropped", () => {
  const { laptop, desktop } = twoMachines();
  laptop.commit({ "never-sent.txt": "1" });
  laptop.json("leave", { input: body() });
  desktop.json("arrive --accept-source");
  desktop.commit({ "theirs.txt": "1" });
  carry(desktop);
  refused(laptop, "diverged");
});

test("carried edits that were stashed come back with the words that followed them", () => {
  const { laptop, desktop } = twoMachines();
  laptop.write("a.txt", "begun");
  carry(laptop);
  desktop.json("arrive");
  desktop.json("leave", { input: body("Only read.") });
  laptop.git("stash", "-q");
  choose(laptop, synced(laptop), "take");
  assert.is(laptop.read("a.txt"), "begun");
});

test("a sync clears a backup after 30 days, and none that it did not make", () => {
  const { laptop } = rewritten(carry);
  const [backup] = take(laptop).code.backups;
  const earlier = `refs/majordomus/backup/${"0".repeat(32)}`;
  laptop.git("update-ref", earlier, backup);
  const after = (days) => {
    laptop.json("sync", { now: new Date(Date.now() + days * 86_400_000) });
    return backupsOf(laptop);
  };
  assert.equal([after(29), after(31)], [[earlier, backup], [earlier]]);
});

test.run();
