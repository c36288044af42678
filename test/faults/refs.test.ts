// We never leave the user's git broken: `doctor` names each blank ref and stranded lock, and its remedy works.
import { existsSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { carry, take, twoMachines } from "../support/code.ts";
import { findings, holds, STATE } from "../support/episodes.ts";
import { leave } from "../support/journey.ts";
import { idsAt } from "../support/plain-git.ts";
import { paste } from "../support/private.ts";
import { body } from "../support/world.ts";
import { killAtEachWrite } from "./sweep.ts";

const faults = (machine) => findings(machine, "fault", 10).map(({ message }) => message).join("\n");
const codeRefs = (machine) =>
  machine.git("for-each-ref", "--format=%(refname) %(objectname)", "refs/majordomus").match(/.*\/[0-9a-f]{32}.*/g)
    ?? [];

function assertGitWorks(machine) {
  machine.json("doctor");
  for (const command of ["fetch", "gc"]) machine.git(command, "-q");
}

/** The laptop has a ref of each kind: work, held and backup. */
function withRefs() {
  const { laptop, desktop } = twoMachines();
  for (const [turn, machine] of [laptop, desktop, laptop].entries()) {
    if (turn > 0) take(machine);
    machine.write("a.txt", `${machine.read("a.txt")}more\n`);
    carry(machine);
  }
  return laptop;
}

test("blank refs of code are named, and restored as they were", () => {
  const laptop = withRefs();
  const before = codeRefs(laptop);
  const refs = before.map((row) => row.split(" ")[0]);
  assert.equal(refs.map((ref) => ref.split("/")[2]), ["backup", "held", "work"]);
  for (const [at, ref] of refs.entries()) laptop.write(`.git/${ref}`, at % 2 ? "" : "\0".repeat(41));
  assert.is.not(laptop.tryGit("gc", "-q").status, 0);
  holds(faults(laptop), ...refs);
  paste(laptop, faults(laptop), /majordomus sync/);
  assert.equal(codeRefs(laptop), before);
  assertGitWorks(laptop);
});

test("a blank ref that has no log is removed, and that is said", () => {
  const laptop = withRefs();
  const [backup] = codeRefs(laptop)[0].split(" ");
  laptop.write(`.git/${backup}`, "");
  rmSync(laptop.path(".git/logs", backup));
  holds(laptop.run("continuity sync").stderr, backup, "git fsck --lost-found");
  assertGitWorks(laptop);
});

test("a lock on a ref of ours is cleared, and one that may be another git's is only named", () => {
  const laptop = withRefs();
  const locks = [`.git/${codeRefs(laptop)[0].split(" ")[0]}.lock`, ".git/packed-refs.lock"];
  for (const lock of locks) {
    laptop.write(lock, "");
    utimesSync(laptop.path(lock), 1, 1);
  }
  holds(faults(laptop), ...locks);
  laptop.write("a.txt", "further");
  const id = carry(laptop);
  assert.equal(locks.map((lock) => existsSync(laptop.path(lock))), [false, true]);
  paste(laptop, faults(laptop), /rm -- .*/);
  assertGitWorks(laptop);
  laptop.json("sync");
  assert.equal(codeRefs(laptop).filter((row) => !row.includes(id) && !row.includes("backup")), []);
});

test("the refs of a removed worktree go once its code has ended", () => {
  const { laptop, desktop } = twoMachines();
  const tree = laptop.at(join(laptop.home, "tree"));
  laptop.git("worktree", "add", "-q", "-b", "side", tree.dir);
  tree.write("a.txt", "edited");
  carry(tree);
  laptop.git("worktree", "remove", "--force", tree.dir);
  laptop.json("sync");
  assert.is(codeRefs(laptop).length, 2);
  take(desktop);
  leave(desktop, "Taken.");
  laptop.json("sync");
  assert.equal(codeRefs(laptop), []);
});

test("a carry that is killed at any write leaves no ref that the next sync keeps for nothing", () => {
  const { world, laptop } = twoMachines();
  laptop.write("a.txt", "edited");
  laptop.json("handover", { input: body() });
  killAtEachWrite(world, laptop, "leave --carry", () => {
    laptop.json("sync");
    const records = idsAt(laptop);
    assert.equal(
      codeRefs(laptop).map((row) => row.split(/[/ ]/).slice(2, 4)),
      records.flatMap((id) => [["held", id], ["work", id]]),
    );
  });
});

test("no other damaged state file passes for an absent one", () => {
  const { laptop } = twoMachines();
  leave(laptop, "Begun.");
  for (const file of [`${STATE}/agent-sessions/codex_a.json`, ".git/majordomus/passed-over"]) {
    laptop.write(file, "");
    holds(faults(laptop), `${file} is damaged`);
    holds(laptop.run("status").stdout, `${file} is damaged`);
    rmSync(laptop.path(file));
  }
  laptop.json("doctor");
});

test.run();
