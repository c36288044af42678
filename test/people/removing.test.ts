// A removal holds on every device, whatever a stolen one signs and whatever the remote replays.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, lacks } from "../support/episodes.ts";
import { codes, plan } from "../support/journey.ts";
import { lettersOn, ownDevices, pairTwo, replay, syncEach, twoPeople, words } from "../support/people.ts";
import { devices, paste } from "../support/private.ts";
import { onTerminal, putOnPath } from "../support/terminal.ts";

/** Three that are all paired, and one that nobody knows. */
function four() {
  const all = devices(3, "laptop", "desktop", "tablet", "thief");
  syncEach(...all.slice(1, 4));
  return all;
}

test("a removal holds on all: the device is no reader, and its work is refused", () => {
  const [, laptop, desktop, tablet] = four();
  holds(desktop.run("pair --remove laptop").stdout, "Run majordomus sync now");
  desktop.json("sync");
  // The removal is read in the same sync that publishes.
  const left = tablet.json(["leave", "--private", ...words("Round VAT")]);
  assert.equal(left.publish.readers, ["tablet", "desktop"]);
  assert.equal(left.sync.news.map(({ what, name, through }) => [what, name, through]), [[
    "removed",
    "laptop",
    "desktop",
  ]]);
  syncEach(desktop, laptop);
  lacks(laptop.run(["continuity", "show", left.publish.record.id]).stdout, "Round VAT");
  const { record } = laptop.json(["leave", ...words("Stolen")]).publish;
  tablet.json("sync");
  assert.equal(codes(plan(tablet, "refused", "--record", record.id).blockers), ["origin_untrusted"]);
});

test("neither an introduction that did not know of it nor a replay undoes it, and pairing by hand does", () => {
  const [{ remote }, laptop, desktop, tablet, phone] = devices(2, "laptop", "desktop", "tablet", "phone");
  pairTwo(desktop, tablet);
  pairTwo(desktop, phone);
  syncEach(desktop, laptop, tablet, phone);
  const before = lettersOn(remote);
  desktop.json("pair --remove phone");
  desktop.json("sync");
  const removing = lettersOn(remote);
  tablet.json(["pair", phone.code]);
  syncEach(tablet, laptop, desktop);
  replay(remote, before);
  syncEach(laptop, tablet);
  for (const machine of [laptop, desktop, tablet]) assert.not(ownDevices(machine).includes("phone"));

  tablet.json(["pair", phone.code]);
  syncEach(tablet, laptop, desktop);
  replay(remote, removing);
  syncEach(laptop, desktop, tablet);
  for (const machine of [laptop, desktop, tablet]) assert.ok(ownDevices(machine).includes("phone"));
});

test("what a removed device introduces does not count, and cannot remove", () => {
  const [, laptop, desktop, tablet, thief] = four();
  desktop.json("pair --remove laptop");
  pairTwo(laptop, thief);
  syncEach(laptop, thief);
  thief.json("pair --remove tablet");
  syncEach(thief, laptop);
  holds(desktop.run("sync").stdout, "\"thief\" does not count here: it was paired on \"laptop\"");
  tablet.json("sync");
  assert.equal([desktop, tablet].map(ownDevices), [["tablet"], ["desktop"]]);
  const { record } = thief.json(["leave", ...words("Trust me")]).publish;
  assert.equal(tablet.json("arrive", { status: 10 }).plan.record.id, record.id);

  // Finding the laptop again does not make good what it said meanwhile.
  desktop.json(["pair", laptop.code]);
  syncEach(desktop, tablet);
  assert.equal(ownDevices(tablet), ["desktop", "laptop"]);
});

test("when two remove each other both are out, until a person pairs one by hand, which then stays", () => {
  const [, laptop, desktop, tablet] = four();
  desktop.json("pair --remove laptop");
  syncEach(desktop, tablet);
  laptop.json("pair --remove desktop");
  syncEach(laptop, tablet);
  assert.equal(ownDevices(tablet), []);
  tablet.json(["pair", desktop.code]);
  laptop.json(["pair", desktop.code]);
  laptop.json("pair --remove desktop");
  syncEach(laptop, tablet, desktop);
  assert.equal([tablet, desktop].map(ownDevices), [["desktop"], ["tablet"]]);
});

function star() {
  const all = devices(2, "laptop", "desktop", "tablet", "phone");
  const [, laptop, desktop, tablet, phone] = all;
  for (const machine of [tablet, phone]) pairTwo(laptop, machine);
  syncEach(laptop, desktop, tablet, phone);
  return all;
}

test("the devices that it introduced are named and told, and the printed command keeps one", () => {
  const [, , desktop, tablet, phone] = star();
  const { stdout } = desktop.run("pair --remove laptop");
  holds(stdout, "\"tablet\" does not count here", "\"phone\" does not count here");
  assert.equal(ownDevices(desktop), []);
  paste(desktop, stdout.split("\n").find((row) => row.includes("tablet")), /majordomus pair mj1\w+/);
  assert.equal(syncEach(desktop, tablet)[1].news.filter(({ what }) => what === "left_out"), []);
  const told = phone.run("sync").stdout;
  assert.equal([desktop, tablet, phone].map(ownDevices), [["tablet"], ["desktop"], ["desktop"]]);
  paste(desktop, told.split("\n").find((row) => row.includes("no longer counts this one")), /majordomus pair mj1\w+/);
  assert.equal(ownDevices(desktop), ["phone", "tablet"]);
});

test("on a terminal the person is asked about each", async () => {
  const [, , desktop, tablet] = star();
  const steps = [[/"tablet" was paired on laptop. Keep it/, "y\n"], [/"phone" .*Keep it/, "\n"]];
  const { text } = await onTerminal(putOnPath(desktop), "majordomus pair --remove laptop", steps);
  holds(text, "\"tablet\" is kept", "\"phone\" does not count");
  syncEach(desktop, tablet);
  assert.equal([desktop, tablet].map(ownDevices), [["tablet"], ["desktop"]]);
});

test("the work that goes with a device is named, and on a terminal it can be taken first", async () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  const { record } = laptop.json(["leave", ...words("Round VAT")]).publish;
  desktop.json("sync");
  const { status } = await onTerminal(putOnPath(desktop), "majordomus pair --remove laptop", [[
    /Round VAT[^]*Remove it now/,
    "\n",
  ]]);
  assert.equal([status, ownDevices(desktop)], [10, ["laptop"]]);
  desktop.json("arrive --take");
  assert.is(desktop.json("leave --next More.").publish.record.parent, record.id);
  assert.equal(desktop.json("pair --remove laptop").stranded, []);
  holds(desktop.run("status").stdout, "Round VAT");
});

test("a device that the remover had never heard of learns of the removal too", () => {
  const [, laptop, desktop, tablet] = devices(2, "laptop", "desktop", "tablet");
  pairTwo(laptop, tablet);
  syncEach(laptop, tablet);
  assert.equal(desktop.json("pair --remove laptop").dropped, []);
  assert.equal(desktop.json("sync").news.map(({ what, name }) => [what, name]), [["dropped", "tablet"]]);
  tablet.json("sync");
  assert.equal(ownDevices(tablet), ["desktop"]);
});

test("a teammate stops handing work to a removed device, though that was the one which paired them", () => {
  const [, , desktop, sams] = twoPeople();
  const { stdout } = desktop.run("pair --remove laptop");
  desktop.json("sync");
  assert.equal(sams.json(["leave", "--to", "ada", ...words("Review")]).publish.handed.devices, ["desktop"]);
  paste(desktop, stdout, /majordomus pair --teammate sam mj1\w+/);
  assert.is(desktop.json("sync").handed_to_me[0].person, "sam");
});

test("a teammate is forgotten on all my devices, and a code cannot change sides by a slip", () => {
  const [, laptop, desktop, sams, spare] = twoPeople();
  for (const given of [[spare.code], ["--teammate", "me", desktop.code]]) {
    assert.is(laptop.json(["pair", ...given], { status: 10 }).error.code, "pair_has_other_role");
  }
  assert.is(desktop.json("pair --remove Sam").teammate, "sam");
  syncEach(desktop, laptop);
  assert.equal(laptop.json("pair --list").teammates, []);
  assert.is(laptop.json(["leave", "--to", "sam", ...words("Review")], { status: 12 }).error.code, "teammate_unknown");
  sams.json(["leave", "--to", "ada", ...words("Review")]);
  assert.is(laptop.json("sync").handed_to_me, undefined);
  assert.equal(ownDevices(sams), ["spare"]);
});

test.run();
