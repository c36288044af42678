// Work that was left on another branch stops heading briefings, and can still be found, taken and ended.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, lacks } from "../support/episodes.ts";
import { devices, paste } from "../support/private.ts";
import { handsOffMachines, round, save } from "../support/saves.ts";
import { body } from "../support/world.ts";

const hoursAgo = (hours) => ({ now: new Date(Date.now() - hours * 3_600_000) });

function leftOnVat(hours) {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  laptop.git("switch", "-q", "-c", "vat");
  laptop.commit({ "vat.txt": "1" });
  laptop.json("leave --carry --objective Zebras --state Begun --next Stripes", hoursAgo(hours));
  desktop.json("sync");
  return { laptop, desktop };
}

function assertOnlyNamed(machine) {
  const arrived = machine.run("arrive").stdout;
  for (const text of [briefed(machine, "a"), machine.run("context").stdout, arrived]) {
    lacks(text, "Zebras", "Stripes", "--take");
    assert.is(text.split("\n").filter((row) => row.includes("vat")).length, 1, text);
  }
  const { standing, next } = machine.json("status");
  assert.equal([standing.waiting, standing.choices, standing.older.map(({ branch }) => branch)], [[], [], ["vat"]]);
  assert.equal(machine.json("continuity status").standing, standing);
  const synced = machine.run("sync").stdout;
  lacks(`${next} ${synced}`, "--take", "Zebras", "waiting");
  holds(synced, "Older work was left on \"vat\"");
  assert.is(machine.run("preflight").stdout, "");
  assert.match(standing.headline, /^No newer work is waiting/);
}

test("stale work gets one line, and none once the command in status has ended it", () => {
  const { desktop } = leftOnVat(24 * 30);
  assertOnlyNamed(desktop);
  assert.is(desktop.json("continuity plan", { status: 10 }).status, "requires_source_update");
  const { stdout } = desktop.run("status");
  holds(
    desktop.run(`continuity plan --record ${/[0-9a-f]{12}/.exec(stdout)[0]}`, { status: 10 }).stdout,
    "arrive --take --record",
  );
  paste(desktop, stdout, /majordomus done --branch.*/);
  lacks(briefed(desktop, "b") + desktop.run("status").stdout, "vat");
});

test("so does the carried code of a branch that was deleted here", () => {
  const { laptop } = leftOnVat(24 * 30);
  laptop.git("switch", "-q", "main");
  laptop.git("branch", "-q", "-D", "vat");
  for (const text of [briefed(laptop, "a"), laptop.json("status").next.join()]) lacks(text, "Zebras", "--take");
  laptop.json("done --branch vat");
  lacks(briefed(laptop, "b") + laptop.run("status").stdout, "vat");
});

for (
  const [name, work] of [
    ["a handover", (machine) => machine.json("leave", { input: body() })],
    ["a commit", (machine) => machine.commit({ "later.txt": "1" })],
  ]
) {
  test(`fresh work heads the briefing until ${name} here is later`, () => {
    const { desktop } = leftOnVat(2);
    holds(briefed(desktop, "first"), "Zebras", "Stripes", "arrive --take");
    assert.match(desktop.json("status").next[0], /arrive --take/);
    holds(desktop.run("preflight").stdout, "1 handover waiting");
    work(desktop);
    assertOnlyNamed(desktop);
  });
}

test("an earlier handover here does not put fresh work aside, and stale work on this branch still comes first", () => {
  const { desktop } = leftOnVat(2);
  desktop.json("leave", { input: body(), ...hoursAgo(3) });
  assert.match(desktop.json("status").next[0], /arrive --take/);
  const later = leftOnVat(24 * 30).desktop;
  later.git("switch", "-q", "-c", "vat");
  assert.match(later.json("status").next[0], /arrive --take/);
  holds(later.run("preflight").stdout, "1 handover waiting");
});

test("edits that are saved late, as after a closed lid, are as old as they were", () => {
  const [, laptop, desktop] = handsOffMachines("laptop", "desktop");
  desktop.write("a.txt", "before the lid closed\n");
  desktop.exec(["touch", "-t", "202001010000", "a.txt"]);
  laptop.git("switch", "-q", "-c", "vat");
  laptop.write("b.txt", "vat\n");
  round(laptop, hoursAgo(2));
  save(desktop);
  assert.is(desktop.json("status").standing.waiting[0].branch, "vat");
  save(desktop, { "a.txt": "now\n" });
  assert.is(desktop.json("status").standing.older[0].branch, "vat");
});

test("the banner drops work that has grown old since the last sync", () => {
  const { desktop } = leftOnVat(2);
  assert.equal([0, -24 * 30].map((hours) => desktop.json("preflight", hoursAgo(hours)).total), [1, 0]);
});

test("a take that names no record chooses older work only when nothing else waits", () => {
  const { laptop, desktop } = leftOnVat(24 * 30);
  laptop.git("switch", "-q", "-c", "fresh", "main");
  laptop.commit({ "fresh.txt": "1" });
  laptop.json("leave --carry", { input: body() });
  for (const branch of ["fresh", "vat"]) {
    assert.ok(desktop.json("arrive --take").resumed);
    assert.is(desktop.git("branch", "--show-current"), branch);
  }
});

test.run();
