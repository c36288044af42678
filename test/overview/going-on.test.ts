// Each command of `status --all`, pasted in the home folder, leaves the person where they can go on.
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { allStatus, allText, assertCanGoOn, begin, cloneBeside, enlist, goOn } from "../support/overview.ts";
import { devices, whileAway } from "../support/private.ts";
import { handsOffMachines, save } from "../support/saves.ts";
import { putOnPath } from "../support/terminal.ts";
import { body } from "../support/world.ts";

test("from a path with spaces and quotes, to a branch that is here and to one that only the other machine has", () => {
  const [world, laptop, desktop] = devices(2, "laptop", "desktop");
  const clone = cloneBeside(laptop, world, `it's a "shop" $HOME`);
  begin(clone, "it's$(local)");
  begin(desktop, "far", "leave --carry");
  clone.json("sync");
  assertCanGoOn(goOn(clone, "far"), "far");
  whileAway(world.remote, () => assertCanGoOn(goOn(clone, "it's$(local)"), "it's$(local)"));
  assert.is(goOn(clone, "it's$(local)").dir, clone.dir);
});

test("a branch that was rewritten since its record is switched to as it is, with its newer handover", () => {
  const [, laptop] = devices(0, "laptop");
  begin(enlist(laptop), "vat", "leave --carry");
  laptop.git("commit", "-q", "--amend", "-m", "reworded");
  const tip = laptop.git("rev-parse", "HEAD");
  laptop.json("handover", { input: body("Later.", "Round it.") });
  laptop.git("switch", "-q", "main");
  assertCanGoOn(goOn(laptop, "vat"), "vat", "Round it.");
  assert.is(laptop.git("rev-parse", "HEAD"), tip);
});

test("to the worktree that has the branch, and past one whose folder was deleted", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  begin(enlist(laptop), "vat", "leave");
  laptop.git("switch", "-q", "main");
  const folder = join(laptop.home, "work tree");
  laptop.git("worktree", "add", "-q", folder, "vat");
  assert.is(goOn(laptop, "vat").dir, folder);

  desktop.json("arrive --take");
  desktop.commit({ "more.txt": "more" });
  desktop.json("leave --carry", { input: body("More.", "Round it.") });
  laptop.json("sync");
  const there = goOn(laptop, "vat");
  assertCanGoOn(there, "vat", "Round it.");
  assert.equal([there.dir, there.read("more.txt")], [folder, "more"]);

  rmSync(folder, { recursive: true });
  assertCanGoOn(goOn(laptop, "vat"), "vat", "Round it.");
});

for (
  const [how, place, notice] of [
    ["renamed", "renamed", () => {}],
    ["moved, and used there", "far/away", (moved) => moved.json("status")],
    ["moved, and listed from there", "far/away", (moved) => moved.json("status --all")],
  ]
) {
  test(`a worktree that was ${how} without git keeps its branch, until it is deleted`, () => {
    const [, laptop] = devices(0, "laptop");
    const [before, after] = [join(laptop.home, "tree"), join(laptop.home, place)];
    enlist(laptop).git("worktree", "add", "-q", "--detach", before);
    begin(laptop.at(before), "vat", "leave");
    laptop.at(before).write("vat.txt", "edited");
    const { record } = laptop.at(before).json("leave --carry", { input: body() }).publish;
    mkdirSync(join(laptop.home, "far"));
    renameSync(before, after);
    notice(laptop.at(after));
    assert.is(goOn(laptop, "vat").dir, after);
    assert.is(
      laptop.json(`arrive --take --record ${record.id}`, { status: 10 }).code.refusal.code,
      "code_other_worktree",
    );
    assert.is(laptop.git("branch", "--show-current"), "main");

    rmSync(after, { recursive: true });
    const there = goOn(laptop, "vat");
    assert.equal([there.dir, there.read("vat.txt")], [laptop.dir, "edited"]);
  });
}

test("edits in the checkout stay where they are", () => {
  const [, laptop] = devices(0, "laptop");
  begin(enlist(laptop), "sent", "leave");
  begin(laptop, "saved");
  begin(laptop, "busy");
  laptop.write("busy.txt", "edited");
  for (const branch of ["sent", "saved"]) assertCanGoOn(goOn(laptop, branch), branch);
  assert.equal([laptop.git("branch", "--show-current"), laptop.read("busy.txt")], ["busy", "edited"]);
});

test("waiting work, from a checkout with edits and from one in the middle of a merge", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  for (const branch of ["first", "second"]) begin(desktop, branch, "leave");
  enlist(laptop).json("sync");
  laptop.write("README.md", "edited");
  assertCanGoOn(goOn(laptop, "first"), "first");
  assert.is(laptop.read("README.md"), "edited");

  laptop.git(
    "merge",
    "-q",
    "--no-commit",
    "--no-ff",
    laptop.git("commit-tree", "-p", "HEAD", "-m", "side", "HEAD^{tree}"),
  );
  assert.match(allStatus(laptop).work.find(({ branch }) => branch === "second").note, "A merge is under way");
  assert.is(goOn(laptop, "second").git("branch", "--show-current"), "first");
});

test("a deleted branch is made again, and has its handover", () => {
  const [, laptop] = devices(0, "laptop");
  const branches = { pushed: "leave", carried: "leave --carry", saved: "handover" };
  for (const [branch, command] of Object.entries(branches)) begin(laptop, branch, command);
  enlist(laptop);
  laptop.git("switch", "-q", "main");
  laptop.git("branch", "-D", ...Object.keys(branches));
  for (const branch of Object.keys(branches)) assertCanGoOn(goOn(laptop, branch), branch);
});

test("with hands-off, going to and fro brings each branch's own edits", () => {
  const [, laptop, desktop] = handsOffMachines("laptop", "desktop");
  desktop.git("switch", "-q", "-c", "far");
  save(desktop, { "b.txt": "far\n" });
  enlist(laptop).git("switch", "-q", "-c", "near");
  save(laptop, { "a.txt": "near\n" });
  const files = (there) => [there.dir, there.read("a.txt"), there.read("b.txt")];
  assert.equal(files(goOn(laptop, "far")), [laptop.dir, "a\n", "far\n"]);
  assert.equal(files(goOn(laptop, "near")), [laptop.dir, "near\n", "b\n"]);
  assert.equal(files(goOn(laptop, "far")), [laptop.dir, "a\n", "far\n"]);
});

test("with hands-off, saved edits do not come along to a branch that has none", () => {
  const [, laptop] = handsOffMachines("laptop");
  begin(enlist(laptop), "written", "leave");
  laptop.git("switch", "-q", "-c", "edited", "main");
  save(laptop, { "a.txt": "edited\n", "new.txt": "new\n" });
  assertCanGoOn(goOn(laptop, "written"), "written");
  assert.equal([laptop.git("branch", "--show-current"), laptop.git("status", "--porcelain")], ["written", ""]);
  const back = goOn(laptop, "edited");
  assert.equal([back.dir, back.read("a.txt"), back.read("new.txt")], [laptop.dir, "edited\n", "new\n"]);
});

for (const [choice, next] of ["Round it.", "Floor it."].entries()) {
  test(`a fork offers each side, and choice ${choice + 1} settles it from another branch`, () => {
    const [, laptop, desktop] = devices(2, "laptop", "desktop");
    begin(enlist(laptop), "vat", "leave");
    desktop.json("arrive --take");
    desktop.json("leave", { input: body("More.", "Round it.") });
    laptop.json("leave", { input: body("Other.", "Floor it.") });
    laptop.git("switch", "-q", "main");
    assert.match(allStatus(laptop).work[0].note, "continued twice");
    assertCanGoOn(goOn(laptop, "vat", choice), "vat", next);
    assert.equal(allStatus(laptop).work.map(({ state }) => state), ["here"]);
  });
}

test("work whose commit never left the other machine says so, and can be read", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  begin(desktop, "unpushed");
  desktop.json("leave");
  enlist(laptop).json("sync");
  const [{ note, choices }] = allStatus(laptop).work;
  assert.match(note, /The code is not here.*push it/);
  assert.equal(choices.map((choice) => choice.do), ["show", "dismiss"]);
  for (const choice of [0, 1]) goOn(laptop, "unpushed", choice);
  assert.equal(allStatus(laptop).work, []);
});

for (const where of ["the other machine", "its worktree", "the clone that has lost its worktree"]) {
  test(`work on a detached HEAD is ended as the list says, from ${where}`, () => {
    const [, laptop, desktop] = handsOffMachines("laptop", "desktop");
    const side = laptop.at(join(laptop.home, "side"));
    enlist(laptop).git("worktree", "add", "-q", "--detach", side.dir);
    save(side, { "a.txt": "tried\n" });
    enlist(desktop).json("sync");
    assert.match(desktop.json("done --branch HEAD", { status: 12 }).error.message, "done --record");
    if (where.includes("lost")) laptop.git("worktree", "remove", "--force", side.dir);
    const ender = where.includes("other") ? desktop : laptop;
    const text = allText(ender);
    assert.not.match(text, "--branch");
    const { status, stdout, stderr } = putOnPath(ender).exec(["sh", "-c", /cd .* done.*/.exec(text)[0]], {
      cwd: ender.home,
    });
    assert.is(status, 0, stdout + stderr);
    // Only a checkout that has the edits needs no backup of them.
    assert.is(stdout.includes("refs/majordomus/backup/"), where !== "its worktree", stdout);
    for (const machine of [laptop, desktop]) {
      machine.json("sync");
      assert.equal([allStatus(machine).work, machine.json("status").next], [[], []]);
      assert.is(machine.git("status", "--porcelain", "--branch").split("...")[0], "## main");
    }
  });
}

test("done --record leaves work that has a branch", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  const { id } = begin(desktop, "vat", "leave").publish.record;
  assert.equal(laptop.json(`done --record ${id}`, { status: 10 }).still_waiting.map((one) => one.id), [id]);
  laptop.json(`done --record ${id} --branch vat`, { status: 2 });
});

test.run();
