import { test } from "uvu";
import * as assert from "uvu/assert";
import { codeOn, workOf } from "../support/code.ts";
import { holds, lacks } from "../support/episodes.ts";
import { leave, MESH, meshOf } from "../support/journey.ts";
import { paste } from "../support/private.ts";
import { handsOffMachines, round, save, savesOn, start } from "../support/saves.ts";

const two = () => handsOffMachines("laptop", "desktop");

test("a start takes commits and edits, says what changed, and backs up what it replaces", () => {
  const [, laptop, desktop] = two();
  const head = laptop.commit({ "a.txt": "committed\n" });
  save(laptop, { "new.txt": "one\n" });
  const taken = { device: "laptop", changed: ["a.txt", "new.txt"], changed_total: 2, moved_to: head, backups: [] };
  assert.equal(start(desktop).taken, taken);
  assert.equal(workOf(desktop), workOf(laptop));
  save(desktop, { "new.txt": "two\n" });
  const { changed, backups: [backup] } = start(laptop).taken;
  assert.equal(
    [changed, laptop.read("new.txt"), laptop.git("show", `${backup}:new.txt`)],
    [["new.txt"], "two\n", "one"],
  );
});

test("nothing is overwritten, and the code comes at the first start after the way is clear", () => {
  const [, laptop, desktop] = two();
  const id = save(laptop, { "a.txt": "theirs\n", "b.txt": "theirs\n" });
  desktop.write("a.txt", "mine\n");
  const before = workOf(desktop);
  assert.equal([start(desktop), workOf(desktop), round(desktop)], [{ resumed: id }, before, "nothing_new"]);
  desktop.git("checkout", "a.txt");
  start(desktop);
  assert.equal([workOf(desktop), round(desktop)], [workOf(laptop), "nothing_new"]);
});

test("a stray file stays, and is no reason to save", () => {
  const [, laptop, desktop] = two();
  desktop.write("stray.txt", "mine\n");
  for (const text of ["one\n", "two\n"]) {
    save(laptop, { "a.txt": text });
    start(desktop);
    assert.equal([desktop.read("a.txt"), desktop.read("stray.txt"), round(desktop)], [text, "mine\n", "nothing_new"]);
  }
});

test("an edit that was not yet saved when other code was taken is saved with it", () => {
  const [, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  start(desktop);
  desktop.write("b.txt", "unsaved\n");
  save(laptop, { "a.txt": "two\n" });
  start(desktop);
  start(laptop);
  assert.equal([laptop.read("a.txt"), laptop.read("b.txt")], ["two\n", "unsaved\n"]);
});

test("the branch is never switched", () => {
  const [, laptop, desktop] = two();
  laptop.git("switch", "-qc", "feature");
  const record = save(laptop, { "a.txt": "one\n" });
  const before = workOf(desktop);
  assert.equal([start(desktop), workOf(desktop)], [{ held: { record } }, before]);
});

for (const [how, words] of [["stashed", "stash -q"], ["discarded", "checkout -q ."]]) {
  test(`edits that were ${how} are not taken, leave the machine that had them, and are named as a backup`, () => {
    const [{ remote }, laptop, desktop, tablet] = handsOffMachines("laptop", "desktop", "tablet");
    const earlier = save(laptop, { "a.txt": "put away\n" });
    start(desktop);
    laptop.git(...words.split(" "));
    const clean = save(laptop);
    assert.is(laptop.git("show", `refs/majordomus/backup/${earlier}:a.txt`), "put away");
    lacks(laptop.run("status").stdout, "backup", "arrive");
    for (const machine of [desktop, tablet]) {
      assert.equal([start(machine).resumed, workOf(machine), round(machine)], [clean, workOf(laptop), "nothing_new"]);
    }
    save(desktop, { "b.txt": "other work\n" });
    start(tablet);
    const { stdout } = tablet.run("status");
    holds(stdout, "kept as a backup");
    paste(tablet, stdout, /(?<=wanted: `).*?(?=`)/);
    assert.equal([tablet.read("a.txt"), tablet.read("b.txt")], ["put away\n", "other work\n"]);
    save(tablet);
    assert.not(codeOn(remote).includes(earlier));
  });
}

test("a stash that is popped is no backup any more, and one that is not leaves the remote after a week", () => {
  const [{ remote }, laptop] = two();
  save(laptop, { "a.txt": "one\n" });
  laptop.git("stash", "-q");
  save(laptop);
  laptop.git("stash", "pop", "-q");
  assert.equal([[save(laptop)], codeOn(remote).length], [savesOn(remote), 1]);
  laptop.git("stash", "-q");
  save(laptop);
  laptop.clock = () => new Date(Date.now() + 8 * 86_400_000);
  assert.equal([save(laptop, { "b.txt": "later\n" })], codeOn(remote));
});

test("code that was taken and then thrown away here is not taken again", () => {
  const [, laptop, desktop] = two();
  save(laptop, { "a.txt": "one\n" });
  start(desktop);
  desktop.git("checkout", "-q", ".");
  start(desktop);
  assert.is(desktop.read("a.txt"), "a\n");
});

test("only words are resumed without autoCarry or with carry off, and nothing from a teammate", () => {
  for (const [setting, value] of [["autoCarry", "false"], ["carry", "false"]]) {
    const [, laptop, desktop] = two();
    desktop.git("config", `majordomus.${setting}`, value);
    const resumed = save(laptop, { "a.txt": "one\n" });
    assert.equal([start(desktop), desktop.read("a.txt"), round(desktop)], [{ resumed }, "a\n", "nothing_new"]);
  }
  const [world, laptop] = two();
  const teammate = world.clone("teammate");
  teammate.commit({ [MESH]: meshOf(teammate.json("pair").public_key, laptop.json("pair").public_key) });
  teammate.git("push", "-q");
  laptop.git("pull", "-q");
  teammate.write("a.txt", "theirs\n");
  leave(teammate, "Review this.", "--carry");
  assert.equal([start(laptop), laptop.read("a.txt")], [{}, "a\n"]);
});

test.run();
