import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, lacks } from "../support/episodes.ts";
import { keepQuotes, startSession } from "../support/quotes.ts";
import { handsOffMachines, round, save, savesOn, start } from "../support/saves.ts";

const two = () => handsOffMachines("laptop", "desktop");
const headOf = (machine) => machine.git("rev-parse", "HEAD");

function stops(machine, ...command) {
  assert.ok(machine.tryGit(...command).status > 0 && machine.git("ls-files", "--unmerged"));
}

const briefing = (machine) => machine.run("context").stdout;
const decide = (machine, title) => machine.json(["decision", "add", title, "--why", "It works"]);

function settle(machine, command) {
  machine.write("a.txt", "both\n");
  machine.git("add", "a.txt");
  machine.git("-c", "core.editor=true", command, "--continue");
}

/** The laptop has two unpushed commits, and has fetched one that conflicts with the first. */
function diverged() {
  const [world, laptop, desktop] = two();
  const mate = world.clone("mate");
  mate.commit({ "a.txt": "theirs\n" });
  mate.git("push", "-q");
  laptop.commit({ "a.txt": "mine\n" });
  laptop.commit({ "c.txt": "c\n" });
  laptop.git("fetch", "-q");
  return [world, laptop, desktop];
}

for (const backend of ["--merge", "--apply"]) {
  test(`during a rebase ${backend} the branch arrives as it was, with its edits and the newest words`, () => {
    const [, laptop, desktop] = diverged();
    const tip = headOf(laptop);
    save(laptop, { "b.txt": "saved\n", "new.txt": "untracked\n" });
    laptop.write("b.txt", "stashed\n");
    laptop.git("rm", "-q", "c.txt");
    stops(laptop, "rebase", backend, "--autostash", "origin/main");
    decide(laptop, "Keep both sides");
    save(laptop);
    laptop.write("a.txt", "half settled\n");
    assert.is(round(laptop), "nothing_new");

    start(desktop);
    const files = () => ["a.txt", "b.txt", "new.txt"].map((path) => desktop.read(path));
    assert.equal([headOf(desktop), ...files()], [tip, "mine\n", "stashed\n", "untracked\n"]);
    assert.not(existsSync(desktop.path("c.txt")));
    holds(briefing(desktop), "Keep both sides", "only on device \"laptop\": a stopped rebase and its edits");
    holds(laptop.run("status").stdout, "only on this machine: a stopped rebase and its edits");
    for (const machine of [laptop, desktop]) lacks(briefing(machine), "discarded", "--take", "no longer");
    assert.is(round(desktop), "nothing_new");

    settle(laptop, "rebase");
    save(laptop);
    start(desktop);
    assert.equal([headOf(desktop), ...files()], [headOf(laptop), "both\n", "stashed\n", "untracked\n"]);
    for (const machine of [laptop, desktop]) lacks(briefing(machine), "stopped rebase", "discarded", "--take");
  });
}

test("a rebase that changes nothing else is named when it stops, and no longer once it is aborted", () => {
  const [, laptop, desktop] = diverged();
  save(laptop, { "b.txt": "edited\n" });
  start(desktop);
  stops(laptop, "rebase", "--autostash", "origin/main");
  save(laptop);
  start(desktop);
  holds(briefing(desktop), "a stopped rebase and its edits");
  lacks(briefing(desktop), "--replace", "discarded");
  laptop.git("rebase", "--abort");
  save(laptop);
  start(desktop);
  assert.equal([headOf(desktop), desktop.read("b.txt")], [headOf(laptop), "edited\n"]);
  for (const machine of [laptop, desktop]) lacks(briefing(machine), "stopped rebase", "discarded", "--take");
});

test("commits that no save had before the rebase stopped arrive too", () => {
  const [, laptop, desktop] = diverged();
  const tip = headOf(laptop);
  stops(laptop, "rebase", "origin/main");
  save(laptop);
  start(desktop);
  assert.equal([headOf(desktop), desktop.git("status", "--porcelain")], [tip, ""]);
});

const STOPPING = {
  merge: () => ["origin/main"],
  "cherry-pick": () => ["origin/main"],
  revert: () => ["--no-edit", "origin/main"],
  am: (machine) => ["-3", machine.git("format-patch", "-1", "-o", ".git/patches", "origin/main")],
};

for (const [command, argumentsFor] of Object.entries(STOPPING)) {
  test(`the files of a stopped ${command} go as they are, and both machines name it and its conflicts`, () => {
    const [, laptop, desktop] = diverged();
    save(laptop);
    stops(laptop, command, ...argumentsFor(laptop));
    save(laptop);
    assert.is(round(laptop), "nothing_new");
    start(desktop);
    assert.is(desktop.read("a.txt"), laptop.read("a.txt"));
    holds(briefing(desktop), `git ${command} had stopped on device "laptop"`, "conflict marks in \"a.txt\"");
    holds(laptop.run("status").stdout, `git ${command} had stopped on this machine`, "conflict marks in \"a.txt\"");

    settle(laptop, command);
    save(laptop);
    start(desktop);
    assert.equal([headOf(desktop), desktop.read("a.txt")], [headOf(laptop), "both\n"]);
    lacks(briefing(desktop), "had stopped", "conflict marks");
  });
}

function withHistory(files = {}) {
  const [{ remote }, laptop, desktop] = two();
  for (const step of [1, 2, 3, 4]) laptop.commit({ "a.txt": `${step}\n` });
  const agent = startSession(keepQuotes(laptop));
  agent.turn("Make the parser accept credit notes", "Four steps are committed.");
  const saved = save(laptop, files);
  start(keepQuotes(desktop));
  return { remote, laptop, desktop, agent, saved };
}

for (const command of ["bisect start HEAD HEAD~4", "switch --detach HEAD~2"]) {
  test(`git ${command} is no new work`, () => {
    const { remote, laptop, desktop, agent, saved } = withHistory();
    laptop.git(...command.split(" "));
    agent.turn("Find the commit that broke the totals", "It is the second one.");
    assert.equal([round(laptop), savesOn(remote)], ["nothing_new", [saved]]);
    start(desktop);
    holds(briefing(desktop), "accept credit notes", "The code is here.");
    lacks(briefing(desktop), "--take");
  });
}

test("a bisect leaves the branch its edits, and those made meanwhile are named until it ends", () => {
  const { laptop, desktop } = withHistory({ "b.txt": "edited\n", "new.txt": "untracked\n" });
  const tip = headOf(laptop);
  laptop.git("bisect", "start", "HEAD", "HEAD~4");
  assert.is(round(laptop), "nothing_new");
  laptop.write("try.sh", "true\n");
  assert.is(round(laptop), "published");
  holds(laptop.run("status").stdout, "Not sent yet");
  start(desktop);
  assert.equal([headOf(desktop), desktop.read("b.txt"), desktop.read("new.txt")], [tip, "edited\n", "untracked\n"]);
  holds(briefing(desktop), "accept credit notes", "the edits made during a bisect");
  lacks(briefing(desktop), "--take");
  laptop.git("bisect", "reset");
  save(laptop);
  start(desktop);
  assert.is(desktop.read("try.sh"), "true\n");
  lacks(briefing(desktop), "bisect");
});

test("a commit that only a detached HEAD holds is saved", () => {
  const { remote, laptop } = withHistory();
  laptop.git("switch", "--detach", "HEAD~2");
  laptop.commit({ "fix.txt": "fix\n" });
  const saved = save(laptop);
  assert.ok(savesOn(remote).includes(saved));
});

for (const fate of ["committed to", "pushed"]) {
  test(`a branch that was made, ${fate} and left between two rounds is saved`, () => {
    const [, laptop, desktop] = two();
    const agent = startSession(laptop);
    round(laptop);
    laptop.git("switch", "-qc", "x");
    laptop.commit({ "x.txt": "x\n" });
    if (fate === "pushed") laptop.git("push", "-q", "origin", "x");
    agent.answer("");
    laptop.git("switch", "-q", "main");
    agent.answer("");
    assert.is(round(laptop), "published");
    start(desktop);
    desktop.json("arrive --take");
    assert.equal([desktop.git("branch", "--show-current"), desktop.read("x.txt")], ["x", "x\n"]);
  });
}

test.run();
