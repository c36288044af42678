// Which work `status` and `status --all` list, and what they say of it.
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { merge, MESH, meshOf } from "../support/journey.ts";
import { allStatus, allText, begin, branchesOf, cloneBeside, enlist, goOn, listed } from "../support/overview.ts";
import { devices } from "../support/private.ts";
import { quotingDevices, startSession } from "../support/quotes.ts";
import { handsOffMachines, round, save } from "../support/saves.ts";
import { body, World } from "../support/world.ts";

const elsewhere = (machine) => branchesOf(machine.json("status").elsewhere);
const hoursAgo = (hours) => ({ now: new Date(Date.now() - hours * 3_600_000) });

test("saved, sent, resumed and waiting work is listed once each, newest first, and status repeats no waiting row", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  const other = cloneBeside(enlist(laptop), new World(), "blog");
  const taken = begin(desktop, "resumed", "leave --private", hoursAgo(5)).publish.record.id;
  laptop.json(`arrive --take --record ${taken}`);
  begin(laptop, "sent", "leave", hoursAgo(4));
  begin(other, "essay", "handover", hoursAgo(3));
  begin(desktop, "waits", "leave", hoursAgo(2));
  begin(laptop, "saved", "handover", hoursAgo(1));
  laptop.json("sync");

  const rows = allStatus(laptop).work.map((
    one,
  ) => [one.repository, one.branch, one.state, one.device, one.next_action]);
  assert.equal(rows, [
    [laptop.dir, "saved", "here", undefined, "Finish saved."],
    [laptop.dir, "waits", "waiting", "desktop", "Finish waits."],
    [other.dir, "essay", "here", undefined, "Finish essay."],
    [laptop.dir, "sent", "here", undefined, "Finish sent."],
    [laptop.dir, "resumed", "here", "desktop", "Finish resumed."],
  ]);
  assert.match(allText(laptop), /^blog {2}essay {2}3 hours ago, on this machine\n {2}Objective: Build essay\.$/m);
  const status = laptop.json("status");
  assert.equal([branchesOf(status.elsewhere), branchesOf(status.standing.older)], [["resumed", "sent"], ["waits"]]);
  assert.match(laptop.run("status").stdout, /other branches:\n {2}sent {2}this machine {2}4 hours ago {2}Build sent\./);
});

test("work that is too old for a briefing is still listed, and status has it once", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  begin(desktop, "far", "leave", hoursAgo(24 * 30));
  begin(enlist(laptop), "near", "leave", hoursAgo(24 * 20));
  laptop.git("switch", "-q", "main");
  const { standing, elsewhere } = laptop.json("status");
  assert.equal(
    [branchesOf(standing.older), branchesOf(elsewhere), listed(laptop)],
    [["far"], ["near"], ["far", "near"]],
  );
  assert.is(goOn(laptop, "far").json("status").handover.old_next_action, "Finish far.");
});

test("work that went on elsewhere, or in two places, is one row with the newest words", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  begin(enlist(laptop), "vat", "leave", hoursAgo(3));
  desktop.json("arrive --take");
  desktop.json("leave", { input: body("More.", "Round it."), ...hoursAgo(2) });
  laptop.json("sync");
  const summary = () => allStatus(laptop).work.map(({ state, device, next_action }) => [state, device, next_action]);
  assert.equal(summary(), [["waiting", "desktop", "Round it."]]);
  laptop.json("handover", { input: body("Other.", "Floor it.") });
  assert.equal(summary(), [["waiting", undefined, "Floor it."]]);
  laptop.json("continuity publish");
  assert.equal(summary(), [["forked", undefined, "Floor it."]]);
  laptop.git("switch", "-q", "main");
  assert.equal(elsewhere(laptop), []);
});

test("work that is done, merged, dismissed or withdrawn is not listed", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  enlist(laptop);
  const sent = (machine, branch) => begin(machine, branch, "leave").publish.record.id;
  const [, endedThere, withdrawn] = ["ended", "ended-there", "withdrawn", "merged", "open"].map((name) =>
    sent(laptop, name)
  );
  begin(laptop, "merged-unsent");
  const dismissed = sent(desktop, "dismissed");
  laptop.json("sync");
  assert.is(listed(laptop).length, 7);

  laptop.git("switch", "-q", "ended");
  laptop.json("done");
  desktop.json(`arrive --take --record ${endedThere}`);
  desktop.json("done");
  laptop.git("switch", "-q", "main");
  laptop.json("sync");
  laptop.json(`continuity dismiss ${dismissed}`);
  for (const branch of ["merged", "merged-unsent"]) laptop.git("merge", "-q", "--no-ff", "--no-edit", branch);
  laptop.git("push", "-q", "origin", "main", ":merged");
  laptop.git("branch", "-D", "merged", "merged-unsent");
  laptop.json("sync");
  laptop.json(`continuity withdraw ${withdrawn}`);
  assert.equal([listed(laptop), elsewhere(laptop)], [["open"], ["open"]]);

  laptop.git("switch", "-q", "ended");
  laptop.json("handover", { input: body("It broke again.") });
  assert.equal(listed(laptop), ["ended", "open"]);
});

test("done --branch takes work off both machines' lists, wherever it was and whether or not it was sent", () => {
  const [, laptop, desktop] = quotingDevices();
  for (const machine of [laptop, desktop]) enlist(machine);
  begin(desktop, "far", "leave");
  begin(laptop, "sent", "leave");
  begin(laptop, "gone", "handover", { env: { CODEX_SANDBOX_NETWORK_DISABLED: "1" } });
  laptop.git("switch", "-q", "-c", "quoted", "main");
  startSession(laptop).ask("Write the importer for ledgers, with tests.");
  laptop.git("switch", "-q", "main");
  laptop.git("branch", "-D", "gone");
  assert.equal(listed(laptop), ["far", "gone", "quoted", "sent"]);
  for (const text of [allText(laptop), laptop.run("status").stdout]) {
    assert.is(text.split("done --branch NAME").length, 2);
  }

  for (const branch of ["far", "gone", "quoted"]) laptop.json(`done --branch ${branch}`);
  desktop.json("done --branch sent");
  laptop.json("sync --all");
  assert.equal([listed(laptop), listed(desktop), elsewhere(laptop), elsewhere(desktop)], [[], [], [], []]);
});

test("private work of a paired device that this one cannot read is named", () => {
  const [, laptop, desktop] = devices(0, "laptop", "desktop");
  begin(desktop, "vat", "leave --private");
  enlist(laptop).json("sync");
  assert.not.match(allText(laptop), "desktop");
  laptop.json(["pair", desktop.code]);
  assert.match(allText(laptop), /^project: .*desktop/m);
});

test("a teammate's work is listed only once this device has added to it", () => {
  const [, laptop, mate] = devices(0, "laptop", "mate");
  laptop.commit({ [MESH]: meshOf(laptop.key, mate.key) });
  merge(enlist(laptop), mate);
  begin(mate, "theirs", "leave");
  laptop.json("sync");
  assert.equal(listed(laptop), []);
  laptop.json("arrive --take");
  assert.equal(listed(laptop), []);
  laptop.json("handover", { input: body() });
  assert.equal(listed(laptop), ["theirs"]);
});

test("the words of a device that was removed are withheld, with no sync since", () => {
  const [world, laptop, desktop] = devices(2, "laptop", "desktop");
  begin(desktop, "resumed", "leave");
  enlist(laptop).json("arrive --take");
  begin(desktop, "waits", "leave");
  laptop.json("sync");
  laptop.git("switch", "-q", "main");
  cloneBeside(laptop, world, "second").json("pair --remove desktop");
  assert.equal(allStatus(laptop).work.map(({ branch, withheld }) => [branch, withheld]), [["resumed", true]]);
  const printed = [allText(laptop), JSON.stringify(allStatus(laptop)), laptop.run("status").stdout].join("\n");
  assert.not.match(printed, /Build|Finish/);
  assert.match(allText(laptop), /Objective: \(withheld/);
});

test("quotations and steps stand for words that nobody wrote, and stay text", () => {
  const [, laptop] = quotingDevices();
  enlist(laptop).git("switch", "-q", "-c", "quoted");
  startSession(laptop).turn("Write the importer for \x1b[2Jledgers, with tests.", "The parser is done.\nTests remain.");
  laptop.git("switch", "-q", "-c", "steps");
  const agent = startSession(laptop);
  const todos = [{ content: "Cover credit notes", status: "pending" }];
  agent.send("tool", { tool_name: "TodoWrite", tool_input: { todos } });
  agent.send("end");
  laptop.git("switch", "-q", "main");
  const text = allText(laptop);
  assert.match(text, /Objective: Quoted request: Write the importer for .*ledgers/);
  assert.match(text, "Next step: Quoted last reply: The parser is done. Tests remain.");
  assert.match(text, /Objective: \(none is recorded\)\n {2}Next step: .*1\. Cover credit notes/);
  assert.not.match(text, "\x1b");
  assert.equal(elsewhere(laptop), ["quoted", "steps"]);
});

test("an autosave is one row on both machines, as it is replaced, taken and ended", () => {
  const [, laptop, desktop] = handsOffMachines("laptop", "desktop");
  for (const machine of [laptop, desktop]) enlist(machine);
  const rows = (machine) => allStatus(machine).work.map(({ branch, state, record }) => [branch, state, record]);
  laptop.git("switch", "-q", "-c", "draft");
  const first = save(laptop, { "a.txt": "1\n" });
  desktop.json("arrive --take");
  assert.equal(rows(desktop), [["draft", "here", first]]);
  const second = save(laptop, { "a.txt": "2\n" });
  round(desktop);
  assert.equal([rows(laptop), rows(desktop)], [[["draft", "here", second]], [["draft", "waiting", second]]]);
  assert.match(allText(desktop), "Objective: (none is recorded)\n  Next step: (none is recorded)");
  laptop.json("done");
  round(desktop);
  assert.equal([rows(laptop), rows(desktop)], [[], []]);
  const afresh = save(laptop, { "b.txt": "new work\n" });
  round(desktop);
  assert.equal([rows(laptop), rows(desktop)], [[["draft", "here", afresh]], [["draft", "waiting", afresh]]]);
});

test("work keeps its row through a rename, and loses it when its branch's name is used for something new", () => {
  const [, laptop] = devices(0, "laptop");
  begin(enlist(laptop), "old", "leave", hoursAgo(1));
  begin(laptop, "reused");
  laptop.git("switch", "-q", "main");
  laptop.git("branch", "-m", "old", "new");
  laptop.git("branch", "-D", "reused");
  const later = { GIT_COMMITTER_DATE: `${Math.floor(Date.now() / 1000) + 60} +0000` };
  assert.is(laptop.exec(["git", "branch", "reused", "main"], { env: later }).status, 0);
  assert.equal(listed(laptop), ["new"]);
  laptop.git("switch", "-q", "new");
  assert.equal(elsewhere(laptop), []);
  laptop.git("switch", "-q", "main");
  assert.equal(allStatus(laptop).work.map(({ branch, objective }) => [branch, objective]), [["new", "Build old."]]);
});

test("work in other worktrees is listed, and so is what another clone on this machine has sent", () => {
  const [world, laptop] = devices(0, "laptop");
  const [attached, detached] = ["attached", "detached"].map((name) => laptop.at(join(laptop.home, name)));
  enlist(laptop).git("worktree", "add", "-q", attached.dir);
  laptop.git("worktree", "add", "-q", "--detach", detached.dir);
  for (const worktree of [attached, detached]) worktree.json("handover", { input: body() });
  const second = cloneBeside(laptop, world, "second");
  begin(second, "apart", "leave");
  laptop.json("sync");
  const places = (work) => work.map(({ checkout }) => checkout).sort();
  assert.equal(places(laptop.json("status").elsewhere), [attached.dir, detached.dir, undefined]);
  assert.equal(places(allStatus(laptop).work), [attached.dir, detached.dir, second.dir]);
});

test.run();
