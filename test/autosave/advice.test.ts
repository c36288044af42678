import { renameSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { workOf } from "../support/code.ts";
import { holds, lacks } from "../support/episodes.ts";
import { replay } from "../support/people.ts";
import { pairUp, paste } from "../support/private.ts";
import { handsOffMachines, round, save, start } from "../support/saves.ts";
import { settled, waitUntil } from "../support/watcher.ts";
import { useOwnProcesses } from "../support/world.ts";

const TAKE = /majordomus arrive --take.*/;
const changed = (machine) => machine.git("status", "--short").split("\n").map((row) => row.trim()).filter(Boolean);

/** The desktop is on main with the laptop's edit, and the tablet's work on `side` waits. */
function withTwoBranches(sideFiles: Record<string, string> = { "side.txt": "side\n" }) {
  const [, laptop, desktop, tablet] = handsOffMachines("laptop", "desktop", "tablet");
  save(laptop, { "a.txt": "main\n", "new.txt": "main\n" });
  start(desktop);
  tablet.git("switch", "-qc", "side");
  save(tablet, sideFiles);
  return { laptop, desktop, tablet };
}

function takeAsAdvised(machine, surface = "status") {
  round(machine);
  const { stdout } = machine.run(surface);
  paste(machine, stdout, TAKE);
  return stdout;
}

for (const how of ["took", "saved"]) {
  test(`edits that a checkout ${how} on main stay main's when it takes another branch, and come back`, () => {
    const { laptop, desktop, tablet } = withTwoBranches({ "side.txt": "side\n", "a.txt": "side\n" });
    if (how === "saved") save(desktop, { "b.txt": "desktop\n" });
    const onMain = workOf(desktop);
    const advice = takeAsAdvised(desktop);
    holds(advice, `saved for "main" stay with that branch`);
    lacks(advice, "--merge");
    assert.equal(workOf(desktop), workOf(tablet));
    assert.is(round(desktop), "nothing_new");
    save(desktop, { "side.txt": "more\n" });
    start(laptop);
    assert.equal(workOf(laptop), onMain);
    lacks(laptop.run("status").stdout, "discarded");

    desktop.git("add", "-A");
    desktop.git("commit", "-qm", "Side");
    save(desktop);
    desktop.git("switch", "-q", "main");
    assert.is(round(desktop), "nothing_new");
    start(desktop);
    assert.equal([workOf(desktop), round(desktop)], [onMain, "nothing_new"]);
  });
}

test("the advised take goes back and forth between two branches, each with its own edits", () => {
  const { laptop, desktop, tablet } = withTwoBranches();
  for (const like of [tablet, laptop, tablet]) {
    takeAsAdvised(desktop, "context");
    assert.equal([workOf(desktop), round(desktop)], [workOf(like), "nothing_new"]);
  }
});

test("parked edits are in a named backup, and still wait after other work is saved on their branch", () => {
  const { desktop } = withTwoBranches();
  const parked = save(desktop, { "a.txt": "desktop\n" });
  const { code } = desktop.json("arrive --take");
  assert.equal(code.backup_holds, { [`refs/majordomus/backup/${parked}`]: "parked" });
  assert.is(desktop.git("show", `${code.backups[0]}:a.txt`), "desktop");
  desktop.git("add", "-A");
  desktop.git("commit", "-qm", "Side");
  desktop.git("switch", "-q", "main");
  save(desktop, { "b.txt": "other\n" });
  lacks(takeAsAdvised(desktop), "discarded");
  assert.equal([desktop.read("a.txt"), desktop.read("b.txt")], ["desktop\n", "other\n"]);
});

test("an edit that is not saved goes along to the other branch, and the advice says so", () => {
  const { laptop, desktop } = withTwoBranches();
  round(desktop);
  desktop.write("stray.txt", "mine\n");
  const { stdout } = desktop.run("context");
  holds(stdout, "Only edits since the last autosave go along");
  paste(desktop, stdout, TAKE);
  assert.equal(changed(desktop), ["?? side.txt", "?? stray.txt"]);
  round(desktop);
  start(laptop);
  assert.equal(changed(laptop), ["M a.txt", "?? new.txt"]);
});

test("both machines name the file of a commit with a secret, advise no push, and the rewritten commit arrives", () => {
  const [, laptop, desktop] = handsOffMachines("laptop", "desktop");
  const token = `ghp_${"Ab1".repeat(12)}`;
  laptop.commit({ "fixture.js": `${token}\n` });
  save(laptop);
  save(laptop, { "b.txt": "later\n" });
  start(desktop);
  for (const machine of [laptop, desktop]) {
    for (const { stdout } of [machine.run("status"), machine.run("context")]) {
      holds(stdout, `holds a secret, in "fixture.js"`, "Do not push that commit", "rewritten");
      lacks(stdout, "push it", "leave --carry", token);
    }
  }
  laptop.write("fixture.js", "harmless\n");
  laptop.git("commit", "-q", "--amend", "--no-edit", "fixture.js");
  save(laptop);
  start(desktop);
  assert.equal(workOf(desktop), workOf(laptop));
});

test("on a branch that was squashed and deleted elsewhere, status advises the take that waits", () => {
  const [, laptop, desktop] = handsOffMachines("laptop", "desktop");
  desktop.git("switch", "-qc", "login");
  desktop.commit({ "login.txt": "one\n" });
  save(desktop);
  desktop.git("push", "-qu", "origin", "login");
  save(desktop);
  laptop.json("arrive --take");
  desktop.git("switch", "-q", "main");
  desktop.git("merge", "-q", "--squash", "login");
  desktop.git("commit", "-qm", "Login");
  desktop.git("push", "-q", "origin", "main", ":login");
  desktop.git("branch", "-qD", "login");
  save(desktop, { "out.txt": "next\n" });
  start(laptop);
  const advice = takeAsAdvised(laptop);
  holds(advice, "has deleted");
  lacks(advice, "leave --carry");
  assert.equal(workOf(laptop), workOf(desktop));
});

test("code that an unpaired device has taken is not said to need a sync", () => {
  const [world, laptop, desktop] = handsOffMachines("laptop", "desktop");
  const third = world.clone("third");
  third.json("continuity device --label third");
  for (const name of ["autoSync", "autoResume", "autoCarry"]) third.git("config", `majordomus.${name}`, "true");
  pairUp(laptop, third);
  save(desktop, { "a.txt": "desktop\n" });
  start(laptop);
  save(laptop, { "a.txt": "laptop\n" });
  start(third);
  save(third, { "a.txt": "third\n" });
  // The desktop never gets the introduction.
  replay(world.remote, []);
  start(desktop);
  const { stdout } = desktop.run("status");
  holds(stdout, `Device "third" went on with the work`);
  lacks(stdout, "Run majordomus sync on");
  pairUp(desktop, third);
  third.json("sync");
  start(desktop);
  assert.is(desktop.read("a.txt"), "third\n");
});

test("status advises no carry while the watcher retries a remote that is away", () => {
  const [, laptop] = handsOffMachines("laptop", "desktop");
  save(laptop, { "a.txt": "one\n" });
  const folder = fileURLToPath(laptop.git("remote", "get-url", "origin"));
  renameSync(folder, `${folder}.away`);
  laptop.write("b.txt", "two\n");
  assert.equal(laptop.json("status").next, ["majordomus leave --carry"]);
  useOwnProcesses();
  const agent = new Agent("claude-code", laptop);
  agent.send("start");
  waitUntil(() => laptop.json("status").retrying, "the watcher's round fails");
  const { stdout } = laptop.run("status");
  holds(stdout, "automatic sync keeps trying");
  lacks(stdout, "majordomus ");
  renameSync(`${folder}.away`, folder);
  agent.send("end");
  settled(laptop);
  assert.is(laptop.json("status").unsent.files, 0);
});

test.run();
