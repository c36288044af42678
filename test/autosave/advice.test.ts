import { test } from "uvu";
import * as assert from "uvu/assert";
import { workOf } from "../support/code.ts";
import { holds, lacks } from "../support/episodes.ts";
import { paste } from "../support/private.ts";
import { handsOffMachines, round, save, start } from "../support/saves.ts";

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

function takeAsAdvised(machine) {
  round(machine);
  const { stdout } = machine.run("status");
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
    takeAsAdvised(desktop);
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
  holds(stdout, "which moves to its branch unless it has been saved for this one");
  paste(desktop, stdout, TAKE);
  assert.equal(changed(desktop), ["?? side.txt", "?? stray.txt"]);
  round(desktop);
  start(laptop);
  assert.equal(changed(laptop), ["M a.txt", "?? new.txt"]);
});

test.run();
