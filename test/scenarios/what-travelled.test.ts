// What `leave` and `sync` say has travelled, and the commands that they print for what has not.
import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { take, twoMachines, workOf } from "../support/code.ts";
import { holds, lacks } from "../support/episodes.ts";
import { freshBody, writeScript } from "../support/plain-git.ts";
import { devices, paste } from "../support/private.ts";
import { onTerminal, putOnPath } from "../support/terminal.ts";

const ALL_WELL = ["Everything travelled", "On the other machine"];
const said = (machine, ...flags) => machine.run(["leave", ...flags], { input: freshBody() }).stdout;
const left = (machine, ...flags) => machine.json(["leave", ...flags], { input: freshBody() });

/** The laptop is on `vat`, with two commits that it has pushed. */
function withPushedBranch() {
  const machines = twoMachines();
  const { laptop } = machines;
  laptop.git("config", "user.name", "dev");
  laptop.git("config", "user.email", "dev@example.com");
  laptop.git("switch", "-q", "-c", "vat");
  for (const name of ["one.txt", "two.txt"]) laptop.commit({ [name]: name });
  laptop.git("push", "-q", "-u", "origin", "vat");
  return machines;
}

function pushFromDesktop({ desktop }, from, ...flags) {
  desktop.git("fetch", "-q");
  desktop.git("switch", "-q", "--detach", from);
  desktop.commit({ "theirs.txt": "theirs" });
  desktop.git("push", "-q", ...flags, "origin", "HEAD:refs/heads/vat");
}

for (
  const [what, lost, change] of [
    ["deleted", 2, ({ world }) => world.remote.git("branch", "-D", "vat")],
    ["rewound", 1, ({ world }) => world.remote.git("branch", "-f", "vat", "vat~")],
    ["rewritten", 1, (machines) => pushFromDesktop(machines, "origin/vat~", "--force")],
  ]
) {
  test(`the commits of a branch that the remote has ${what} are unpushed, and are carried`, () => {
    const machines = withPushedBranch();
    const { world, laptop } = machines;
    holds(said(laptop), "Everything travelled. On the other machine, run majordomus arrive --take.");
    change(machines);
    world.remote.git("gc", "-q", "--prune=now");
    const text = said(laptop);
    holds(text, `${lost} unpushed commit`);
    lacks(text, ...ALL_WELL);
    holds(laptop.run("status").stdout, `${lost} unpushed commit`);
    assert.is(left(laptop, "--carry").publish.code.commits, lost);
    const third = world.clone("third");
    take(third);
    assert.equal(workOf(third), workOf(laptop));

    paste(laptop, text, /git (pull|push) .*/);
    assert.is(left(laptop).unpushed_commits, 0);
  });
}

test("commits that the remote has built on, or has merged before it deleted their branch, are pushed", () => {
  const machines = withPushedBranch();
  const { world, laptop, desktop } = machines;
  pushFromDesktop(machines, "origin/vat");
  assert.is(left(laptop).unpushed_commits, 0);
  desktop.commit({ "later.txt": "later" });
  desktop.git("push", "-q", "origin", "HEAD:main");
  world.remote.git("branch", "-D", "vat");
  const refs = laptop.git("for-each-ref", "refs/remotes", "refs/heads");
  assert.is(left(laptop).unpushed_commits, 0);
  assert.is(laptop.git("for-each-ref", "refs/remotes", "refs/heads"), refs);
});

test("a push after the last sync counts, and so does one that leaves no remote-tracking ref", () => {
  const { world, laptop } = withPushedBranch();
  world.remote.git("branch", "-D", "vat");
  laptop.json("sync");
  laptop.commit({ "three.txt": "3" });
  laptop.git("push", "-q");
  lacks(laptop.run("status").stdout, "unpushed");

  const narrow = world.clone("narrow", "--single-branch");
  narrow.git("switch", "-q", "-c", "fix");
  narrow.commit({ "fix.txt": "fix" });
  paste(narrow, said(narrow), /git push .*/);
  assert.is(left(narrow).unpushed_commits, 0);
});

test("the advice to push works after both sides have committed, and after a rewrite here", () => {
  const machines = withPushedBranch();
  const { world, laptop } = machines;
  const isPushed = () => assert.is(world.remote.git("rev-parse", "vat"), laptop.git("rev-parse", "HEAD"));
  pushFromDesktop(machines, "origin/vat");
  laptop.commit({ "ours.txt": "ours" });
  laptop.write("a.txt", "half done");
  paste(laptop, said(laptop), /git pull .*/);
  isPushed();
  assert.equal([existsSync(laptop.path("theirs.txt")), laptop.read("a.txt")], [true, "half done"]);

  laptop.git("commit", "-q", "--amend", "-m", "Reworded");
  paste(laptop, said(laptop), /git push .*--force-with-lease.*/);
  isPushed();
});

for (
  const [flag, ...form] of [
    ["--assume-unchanged", "--index-version=2"],
    ["--skip-worktree", "--index-version=2"],
    ["--assume-unchanged", "--index-version=4"],
    ["--skip-worktree", "--split-index"],
  ]
) {
  test(`an edit that ${flag} hides is named, with ${form}`, () => {
    const { laptop } = twoMachines({ "z/last.txt": "z\n" });
    laptop.git("update-index", flag, "z/last.txt");
    laptop.git("update-index", ...form);
    holds(said(laptop), "Everything travelled");
    laptop.write("z/last.txt", "edited\n");
    laptop.write("a.txt", "carried\n");
    for (const text of [said(laptop), said(laptop, "--carry")]) {
      holds(text, "skip-worktree: z/last.txt.");
      lacks(text, ...ALL_WELL);
    }
  });
}

test("no other machine is sent to a record that it cannot read, or will not be offered", () => {
  const [, alone] = devices(0, "laptop");
  alone.write("a.txt", "a");
  lacks(said(alone, "--private", "--carry"), ...ALL_WELL);

  const { laptop } = twoMachines();
  for (const line of ["start Rounding", "finish"]) laptop.json(line);
  lacks(said(laptop), ...ALL_WELL);
});

test("code that the remote refuses is not said to have gone, by leave, sync or doctor", () => {
  const { world, laptop } = twoMachines();
  writeScript(world.remote.path("hooks/update"), "case $1 in refs/majordomus/work/*) exit 1; esac");
  laptop.write("a.txt", "half done");
  const { status, stdout } = laptop.run("leave --carry", { input: freshBody() });
  holds(stdout, "The code. origin refused it.");
  lacks(stdout, "with 1 uncommitted", ...ALL_WELL);
  assert.equal([status, laptop.run("sync").status], [10, 10]);
  const again = laptop.json("leave", { status: 10 });
  assert.equal([again.sent, again.code_sent, again.publish.written], [true, false, false]);
  holds(laptop.run("doctor").stdout, "has not reached the remote");

  writeScript(world.remote.path("hooks/update"), "");
  paste(laptop, laptop.run("doctor").stdout, /majordomus sync/);
  holds(laptop.run("doctor --json").stdout, "Nothing is pending");
});

test("on a terminal, the advice to carry sends the code and asks for no more words", async () => {
  const { laptop } = twoMachines();
  laptop.write("a.txt", "half done");
  const [command] = /majordomus leave --carry/.exec(said(laptop));
  const { status, text } = await onTerminal(putOnPath(laptop), command, [], { EDITOR: "false" });
  assert.is(status, 0, text);
  holds(text, "Everything travelled");
});

test("sync names a way to go on only where there is a working tree", () => {
  const { world, laptop, desktop } = twoMachines();
  left(laptop);
  const { stdout } = world.clone("mirror", "--bare").run("sync");
  holds(stdout, "is waiting");
  lacks(stdout, "Next:");
  holds(paste(desktop, desktop.run("sync").stdout, /majordomus arrive.*/), "Write its tests.");
});

test.run();
