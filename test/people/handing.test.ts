// Work that one person hands to another with `leave --to`.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, lacks } from "../support/episodes.ts";
import { handsOff, pairTwo, syncEach, twoPeople, words } from "../support/people.ts";
import { assertUnseen, devices, paste } from "../support/private.ts";
import { round, save, start, storeOf } from "../support/saves.ts";
import { onTerminal, putOnPath } from "../support/terminal.ts";

const handTo = (machine, name, ...flags) =>
  machine.json(["leave", "--to", name, ...words("Round VAT", "Cover credit notes."), ...flags]).publish.record.id;

const answers = (machine) => {
  machine.json("sync");
  return machine.json("status").standing.handed_over?.map(({ person, answer }) => `${person} ${answer}`);
};

const offers = (machine) => machine.json("status").waiting.map(({ id }) => id);

test("it lists what goes, waits unresumed, is accepted by its id and is handed back", () => {
  const [{ remote }, laptop, desktop, sams, spare] = twoPeople();
  laptop.json(["start", "Tax rules"]);
  laptop.json(["decision", "add", "Per invoice", "--why", "The office does"]);
  laptop.json(["question", "add", "Refunds too?"]);
  laptop.write("vat.js", "half");
  const { stdout } = laptop.run(["leave", "--to", "Sam", "--carry", ...words("Round VAT", "Cover credit notes.")]);
  holds(stdout, "What \"sam\" gets, on sams, spare", "Tax rules", "Per invoice", "Refunds too?", "vat.js");
  lacks(stdout, "On the other machine");
  assertUnseen(remote, "Round VAT", "Tax rules", "Refunds", "vat\\.js");
  assert.equal([laptop, desktop].map(answers), [["sam waiting"], ["sam waiting"]]);
  assert.is(offers(desktop).length, 1);

  handsOff(spare);
  assert.is(start(spare).resumed, undefined);
  const { resumed, briefing } = sams.json("arrive --take");
  assert.not(resumed);
  const status = sams.run("status").stdout;
  for (const said of [briefing, briefed(sams, "one"), status]) holds(said, "was handed to you by \"ada\"");
  lacks(briefing, "Cover credit notes.");
  assert.equal(sams.json("status").next, []);
  holds(
    paste(sams, status, /majordomus arrive .*/),
    "> Cover credit notes.",
    "Per invoice",
    "Refunds too?",
    "You have accepted it",
  );
  assert.is(sams.read("vat.js"), "half");

  assert.equal([laptop, desktop].map(answers), [["sam accepted"], ["sam accepted"]]);
  assert.equal(
    [offers(desktop), desktop.json("arrive --take").resumed, laptop.json("status").handover.next_action],
    [[], false, undefined],
  );
  spare.json("sync");
  holds(spare.run("status").stdout, "You accepted it on another device");

  laptop.json("question resolve 1 --answer Yes");
  laptop.json("done");
  sams.write("vat.js", "whole");
  const back = handTo(sams, "ada", "--carry");
  assert.not(laptop.json("arrive").resumed);
  laptop.json(["arrive", "--take", "--record", back]);
  assert.is(laptop.read("vat.js"), "whole");
  assert.equal(answers(sams), ["ada accepted"]);
  const mine = laptop.json(["leave", ...words("Round VAT", "Ship it.")]).publish.record.id;
  assert.is(desktop.json("arrive").plan.record.id, mine);
});

test("it makes no clone private, and the work itself stays encrypted", () => {
  const [{ remote }, laptop, desktop, sams, spare] = twoPeople();
  const id = handTo(laptop, "sam");
  desktop.json("arrive");
  sams.json(["arrive", "--record", id]);
  assert.equal(sams.json(["leave", ...words("Round VAT", "Refunds.")]).publish.readers, ["sams", "spare"]);
  holds(spare.json("arrive").briefing, "> Refunds.");
  assertUnseen(remote, "Round ", "Refunds");
  lacks(laptop.run("arrive").stdout, "Refunds.", "majordomus pair");
  for (const [at, machine] of [laptop, desktop, sams, spare].entries()) {
    machine.git("switch", "-qc", `other-${at}`);
    assert.is(machine.json(["leave", ...words("In the open")]).publish.readers, undefined);
  }
});

test("my own next words go as they would have, and those that were for the teammate never go in clear", () => {
  const [{ remote }, laptop, desktop] = twoPeople();
  const readers = (...line) => laptop.json(line).publish.readers?.length;
  laptop.json(["leave", "--to", "nobody", ...words("Round VAT")], { status: 12 });
  assert.is(readers("leave"), 2);
  laptop.json(["handover", ...words("Round refunds")]);
  assert.equal([readers("leave", "--to", "sam"), readers("leave", "--next", "More."), readers("done")], [4, 2, 2]);
  assert.is(readers("leave", ...words("In the open")), undefined);
  laptop.git("switch", "-qc", "tax");
  handTo(laptop, "sam");
  assert.is(desktop.json("done --branch tax").publish.readers.length, 2);
  assertUnseen(remote, "Round ");
});

test("declined work stays mine, is offered on none of their devices, and can be handed over again", () => {
  const [, laptop, desktop, sams, spare] = twoPeople();
  const id = handTo(laptop, "sam");
  sams.json("sync");
  paste(sams, sams.run(["continuity", "dismiss", id]).stdout, /majordomus sync$/m);
  assert.equal([laptop, desktop].map(answers), [["sam declined"], ["sam declined"]]);
  assert.equal(offers(desktop), [id]);
  assert.equal([spare.json("sync").handed_to_me, spare.json("arrive").resumed], [undefined, false]);
  const again = laptop.json("leave --to sam").publish.record.id;
  assert.equal(spare.json("sync").handed_to_me.map(({ record }) => record), [again]);
});

test("with hands-off no code or quotation goes unasked, and my own saves neither withdraw it nor outlast it", () => {
  const [, laptop, desktop, sams] = twoPeople();
  handsOff(laptop, desktop);
  laptop.git("config", "majordomus.quotes", "true");
  const prompt = JSON.stringify({
    session_id: "one",
    hook_event_name: "UserPromptSubmit",
    prompt: "Please round the whispered tax.",
  });
  laptop.json("capture session --provider claude-code --event turn", {
    input: prompt,
    env: { MAJORDOMUS_WATCHER: "none" },
  });
  laptop.write("vat.js", "half");
  const id = handTo(laptop, "sam");
  round(laptop);
  start(desktop);
  assert.is(desktop.read("vat.js"), "half");

  sams.json("sync");
  const shown = sams.json(["continuity", "show", id]);
  assert.equal([shown.record.code, shown.quotes], [undefined, undefined]);
  holds(sams.json(["arrive", "--record", id]).briefing, "> Cover credit notes.");
  for (const machine of [laptop, desktop]) {
    assert.equal(answers(machine), ["sam accepted"]);
    assert.equal([offers(machine), machine.json("status").standing.current.state], [[], "handed_on"]);
  }
  const later = save(laptop, { "vat.js": "more of my own" });
  assert.is(start(desktop).resumed, later);
  assert.is(sams.json("arrive").resumed, false);
  assert.is(sams.json("status").handover.next_action, "Cover credit notes.");
});

test("its code waits for them although my own work goes on, until I end that", () => {
  const [{ remote }, laptop, desktop, sams, spare] = twoPeople();
  handsOff(laptop, desktop);
  laptop.write("vat.js", "half");
  const id = handTo(laptop, "sam", "--carry");
  start(desktop);
  save(desktop, { "vat.js": "changed" });
  syncEach(laptop, spare);
  holds(remote.git("for-each-ref"), `work/${id}`);
  assert.is(sams.json("sync").handed_to_me[0].code, "waiting");
  desktop.json("done");
  assert.is(sams.json("sync").handed_to_me, undefined);
  lacks(remote.git("for-each-ref"), `work/${id}`);
});

test("it displaces no work of theirs on that branch, and their new device is given it", () => {
  const [world, laptop, , sams, spare] = twoPeople();
  const own = sams.json(["leave", ...words("Their own")]).publish.record.id;
  laptop.json("arrive");
  const id = handTo(laptop, "sam");
  assert.is(spare.json("arrive").plan.record.id, own);
  const phone = world.clone("phone");
  pairTwo(spare, Object.assign(phone, { code: phone.json("pair").code }));
  syncEach(spare);
  holds(phone.json(["arrive", "--record", id]).briefing, "> Cover credit notes.");
  assert.equal(answers(laptop), ["sam accepted"]);
});

test("with its commit unsent, both are told to hand it over again, and the teammate can end it without my private code", () => {
  const [, laptop, desktop, sams] = twoPeople();
  handsOff(laptop);
  laptop.commit({ "vat.js": "half" });
  save(laptop);
  const id = handTo(laptop, "sam");
  holds(sams.run("sync").stdout, "hand it over again, with majordomus leave --to NAME --carry");
  sams.json(["arrive", "--record", id, "--accept-source"]);
  assert.equal(
    [
      desktop.json("arrive --take").resumed,
      desktop.git("status", "--short"),
      desktop.git("rev-list", "--count", "HEAD"),
    ],
    [false, "", "1"],
  );
  sams.json("done");
});

test("status --all has what waits for my answer, and then what I accepted, on each of my devices", () => {
  const [, laptop, , sams, spare] = twoPeople();
  const id = handTo(laptop, "sam");
  for (const machine of [sams, spare]) machine.json("setup --provider claude-code");
  sams.json("sync");
  holds(paste(sams, sams.run("status --all").stdout, /cd .*/), "was handed to you by");
  assert.equal(sams.json(["done", "--record", id], { status: 10 }).still_waiting.map((one) => one.id), [id]);
  sams.json(["arrive", "--record", id]);
  spare.json("sync");
  for (const machine of [sams, spare]) {
    assert.equal(machine.json("status --all").work.map(({ record }) => record), [id]);
  }
});

test("a later handover in clear does not make a bare arrive accept it, and naming that one does", () => {
  const [, laptop, , sams] = twoPeople();
  handTo(laptop, "sam");
  const { record } = laptop.json(["leave", ...words("In the open")]).publish;
  assert.equal([sams.json("arrive").resumed, answers(laptop)], [false, ["sam waiting"]]);
  sams.json(["arrive", "--record", record.id]);
  assert.equal(answers(laptop), ["sam accepted"]);
});

test("someone who has not paired me back can still answer", () => {
  const [, laptop, sams] = devices(0, "laptop", "sams");
  laptop.json(["pair", "--teammate", "sam", sams.code]);
  const id = handTo(laptop, "sam");
  holds(sams.json("arrive").briefing, "was handed to you by device \"laptop\"");
  sams.json(["arrive", "--record", id]);
  assert.equal(answers(laptop), ["sam accepted"]);
});

test("on a terminal it asks first, and a no sends nothing", async () => {
  const [{ remote }, laptop] = twoPeople();
  putOnPath(laptop).write("vat.js", "half");
  const line = "majordomus leave --to sam --carry --objective VAT --state Begun --next More";
  const refused = await onTerminal(laptop, line, [[/vat\.js\nHand it over\?/, "n\n"]]);
  assert.equal([refused.status, storeOf(remote), storeOf(laptop)], [10, [], []]);
  lacks(remote.git("for-each-ref"), "work/");
  assert.is((await onTerminal(laptop, "majordomus leave --to sam", [[/Hand it over\?/, "y\n"]])).status, 0);
  assert.is(storeOf(remote).length, 1);
});

test("a name that is unknown, or a flag that says otherwise, publishes nothing and loses no words", () => {
  const [{ remote }, laptop] = twoPeople();
  holds(
    laptop.json(["leave", "--to", "sma", ...words("Round VAT")], { status: 12 }).error.message,
    "The known ones are sam",
  );
  for (const flag of ["--public", "--private"]) laptop.json(["leave", "--to", "sam", flag], { status: 2 });
  assert.equal(storeOf(remote), []);
  laptop.write("vat.js", "half");
  const { stdout } = laptop.run("leave --to sam");
  holds(stdout, "Round VAT", "Did not travel");
  holds(paste(laptop, stdout, /majordomus leave --carry[\w -]*/), "What \"sam\" gets", "The code: 1 uncommitted file");
});

test.run();
