// Once a person has pairs, someone else's work stands apart from their own.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, lacks } from "../support/episodes.ts";
import { codes, MESH, meshOf } from "../support/journey.ts";
import { handsOff, syncEach, twoPeople, words } from "../support/people.ts";
import { devices } from "../support/private.ts";
import { readyMade } from "../support/ready-made.ts";
import { save, start } from "../support/saves.ts";

/** The colleague is on the trust list, and has no pairs. */
const listed = readyMade(() => {
  const all = devices(2, "laptop", "desktop", "colleague");
  const [, laptop, ...others] = all;
  laptop.commit({ [MESH]: meshOf(...all.slice(1).map(({ key }) => key)) });
  laptop.git("push", "-q");
  for (const machine of others) machine.git("pull", "-q");
  return all;
});

function reviewed() {
  const [, laptop, desktop, colleague] = listed();
  const mine = laptop.json(["leave", ...words("Round VAT", "Cover credit notes.")]).publish.record.id;
  colleague.json("arrive");
  const theirs = colleague.json(["leave", ...words("Review the pull request", "Approve it.")]).publish.record.id;
  return { laptop, desktop, colleague, mine, theirs };
}

test("a colleague who goes on from my handover displaces it on neither of my machines", () => {
  const { laptop, desktop, mine, theirs } = reviewed();
  handsOff(laptop, desktop);
  assert.equal([start(laptop).resumed, start(desktop).resumed], [undefined, mine]);
  for (const machine of [laptop, desktop]) {
    const status = machine.json("status");
    assert.equal([status.handover.next_action, status.waiting, status.next], ["Cover credit notes.", [], []]);
    assert.equal(status.standing.theirs.map(({ record }) => record), [theirs]);
    holds(machine.run("status").stdout, "Other people's work", "Review the pull request");
    const { resumed, briefing } = machine.json("arrive");
    assert.not(resumed);
    holds(briefing, "> Cover credit notes.", `- ${theirs.slice(0, 12)}`);
    lacks(briefing, "Review the pull request", "Approve it.");
  }
});

test("my own work then goes on with no conflict, and --record takes theirs", () => {
  const { laptop, desktop, mine, theirs } = reviewed();
  const { plan } = desktop.json("arrive");
  assert.equal([plan.record.id, codes(plan.warnings)], [mine, ["record_continued"]]);
  const next = desktop.json(["leave", ...words("Round VAT", "Refunds.")]).publish.record;
  assert.equal(laptop.json("arrive").plan.record.id, next.id);
  holds(laptop.json(["arrive", "--record", theirs]).briefing, "> Approve it.");
  assert.is(laptop.json(["leave", ...words("Reviewed")]).publish.record.parent, theirs);
  holds(desktop.json("arrive").briefing, "Reviewed");
});

test("a colleague's done does not end my work", () => {
  const { desktop, colleague, mine } = reviewed();
  colleague.json("done");
  assert.is(desktop.json("arrive").plan.record.id, mine);
});

test("with no work of my own on the branch, a bare arrive resumes theirs and a hook does not", () => {
  const [, laptop, desktop, colleague] = listed();
  desktop.git("switch", "-qc", "elsewhere");
  desktop.json(["leave", ...words("Other work")]);
  const first = colleague.json(["leave", ...words("Their work")]).publish.record.id;
  handsOff(laptop);
  assert.is(start(laptop).resumed, undefined);
  assert.not(laptop.json("status").next.join().includes(first.slice(0, 12)));
  assert.is(laptop.json("arrive").plan.record.id, first);
  const second = colleague.json(["leave", ...words("Their work", "More.")]).publish.record.id;
  assert.is(start(laptop).resumed, undefined);
  assert.is(laptop.json("arrive").plan.record.id, second);
});

test("a handover that I have written and not yet sent is work of my own", () => {
  const [, laptop, , colleague] = listed();
  laptop.json(["handover", ...words("Round VAT")]);
  colleague.json(["leave", ...words("Their work")]);
  assert.not(laptop.json("arrive").resumed);
});

test("a teammate who takes my code leaves it for my other machine", () => {
  const [, laptop, desktop, sams] = twoPeople();
  laptop.write("vat.js", "mine");
  const { record } = laptop.json(["leave", "--carry", ...words("Round VAT")]).publish;
  sams.json("arrive --take");
  sams.write("vat.js", "theirs");
  sams.json(["leave", "--carry", ...words("Review")]);
  sams.json("done");
  syncEach(laptop);
  assert.is(desktop.json("arrive --take").plan.record.id, record.id);
  assert.is(desktop.read("vat.js"), "mine");
});

test("so does a colleague who has no pairs, and my own next record removes it", () => {
  const [{ remote }, laptop, desktop, colleague] = listed();
  laptop.write("vat.js", "mine");
  const { record } = laptop.json(["leave", "--carry", ...words("Round VAT")]).publish;
  colleague.json("arrive --take");
  colleague.json(["leave", ...words("Review")]);
  desktop.json("arrive --take");
  assert.is(desktop.read("vat.js"), "mine");
  desktop.json("done");
  lacks(remote.git("for-each-ref"), `work/${record.id}`);
});

test("a colleague with no pairs can end the words that I made public, and not the private code behind them", () => {
  const [, laptop, desktop, colleague] = devices(2, "laptop", "desktop", "colleague");
  handsOff(laptop);
  save(laptop, { "vat.js": "mine" });
  const { record } = laptop.json(["leave", "--public", ...words("Round VAT")]).publish;
  colleague.json(["arrive", "--record", record.id]);
  colleague.json("done");
  syncEach(laptop, colleague);
  desktop.json("arrive --take");
  assert.is(desktop.read("vat.js"), "mine");
});

test("a teammate's private work is not for me, and nobody advises pairing with it", () => {
  const [, laptop, , sams] = twoPeople();
  const { record } = sams.json(["leave", "--private", ...words("Their secret")]).publish;
  laptop.git("config", "majordomus.autoSync", "true");
  const said = ["sync", "status", "arrive", `arrive --record ${record.id}`].map((line) => laptop.run(line).stdout);
  laptop.git("config", "majordomus.autoSync", "false");
  lacks(said.join() + briefed(laptop, "one"), "Their secret", "majordomus pair");
});

test.run();
