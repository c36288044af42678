// Quotations reach one's own devices, and nobody else.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { merge, MESH, meshOf } from "../support/journey.ts";
import { assertUnseen } from "../support/private.ts";
import { quotesOn, quotingDevices, startSession, textsOf } from "../support/quotes.ts";
import { body } from "../support/world.ts";

const [PURPOSE, REPLY] = ["Round zebra taxes on credit notes", "The zebra is half done. Next, cover refunds."];
const BOTH = { first_request: PURPOSE, reply: REPLY };

function talk(machine, request = PURPOSE, reply = REPLY) {
  const agent = startSession(machine);
  agent.turn(request, reply);
  return agent;
}

const leave = (machine, flags = "", input = "") => machine.json(`leave ${flags}`.trim(), { input }).publish;
const shown = (machine, { record }) => machine.json(`continuity show ${record.id}`);
const sent = (machine, ...how) => textsOf(shown(machine, leave(machine, ...how)).quotes);

test("they reach the other device encrypted, and every surface there shows them in the place of what nobody wrote", () => {
  const [world, laptop, desktop] = quotingDevices();
  talk(laptop);
  const { record } = leave(laptop);
  assertUnseen(world.remote, "zebra");
  desktop.git("config", "majordomus.quotes", "false");
  desktop.json("sync");
  for (
    const line of ["continuity plan", `continuity show ${record.id}`, "log", "arrive", "status", "handover --resolve"]
  ) {
    const { stdout } = desktop.run(line);
    for (const words of ["Round zebra taxes", "is half done"]) assert.match(stdout, words, line);
    assert.not.match(stdout, "is recorded", line);
  }
  assert.match(
    startSession(desktop, "codex").briefing,
    /quoted, just now.*cover refunds.*resumed from device .{1,2}laptop/,
  );
  assert.equal(sent(desktop, "", body()), {}, "a clone with the setting off sends none on");
});

test("a new reply is no repeat, a resume is no change, and the purpose survives the way back", () => {
  const [, laptop, desktop] = quotingDevices();
  laptop.write("vat.ts", "half");
  const agent = talk(laptop);
  assert.equal([leave(laptop).written, leave(laptop).written], [true, false]);
  agent.turn("go on", "Refunds are covered.");
  assert.ok(leave(laptop).written);
  desktop.json("arrive");
  startSession(desktop).send("end");
  assert.is(desktop.json("handover --list").handovers.length, 1);
  talk(desktop, "continue", "All is covered.");
  leave(desktop);
  laptop.json("arrive");
  assert.equal(quotesOn(laptop), { first_request: PURPOSE, reply: "All is covered." });
  desktop.json("done");
  laptop.json("arrive");
  assert.equal(quotesOn(laptop), {});
});

test("work that waits on another branch is given with its purpose, its next step and one command", () => {
  const [, laptop, desktop] = quotingDevices();
  laptop.git("switch", "-qc", "feat");
  laptop.git("push", "-q", "origin", "feat");
  talk(laptop);
  leave(laptop);
  desktop.json("sync");
  const { briefing } = startSession(desktop);
  assert.match(briefing, `Objective:\n> Quoted request: ${PURPOSE}\n`);
  assert.match(briefing, `Its next step:\n> Quoted last reply: ${REPLY}\n`);
  assert.is(briefing.match(/ arrive --take /g)?.length, 1, briefing);
  desktop.json("handover", { input: body() });
  leave(laptop, "", body("Half.", "Cover refunds first.", "Round the VAT."));
  desktop.json("sync");
  assert.match(desktop.run("context").stdout, /Round the VAT\..*\nIts next step:\n> Cover refunds first\./);
});

test("no record in clear, export, note, ledger or summary of a session holds one", () => {
  const [world, laptop] = quotingDevices();
  talk(laptop).send("end");
  assert.equal(sent(laptop), BOTH);
  assert.equal(sent(laptop, "--public", body("Two.")), {});
  for (const setting of ["private", "autoSync"]) laptop.git("config", "--unset", `majordomus.${setting}`);
  assert.equal(sent(laptop, "--new-line", body("Three.")), {});
  laptop.json(["continuity", "export", laptop.path("../all.json")]);
  for (const machine of [world.remote, laptop]) assertUnseen(machine, "zebra");
  const holders = laptop.exec(["grep", "-rl", "zebra", ".ai", "../all.json"]).stdout;
  assert.match(holders, /^\.ai\/local\/state\/quotes\/[^\n]*\n$/);
});

test("a record that a teammate can read holds none", () => {
  const [, laptop, desktop, mate] = quotingDevices("mate");
  laptop.commit({
    [MESH]: meshOf(laptop.key, desktop.key, mate.key),
    ".ai/repo/private.yaml": "readers: trust-list\n",
  });
  merge(laptop, mate);
  talk(laptop);
  const published = leave(laptop, "--accept-readers");
  assert.equal(published.readers.length, 3);
  mate.json("arrive");
  assert.not.match(JSON.stringify(shown(mate, published)), "zebra");
});

test("those of a withdrawn record do not go again, from the device that made them or one that resumed them", () => {
  const [, laptop, desktop] = quotingDevices();
  const agent = talk(laptop);
  const { record } = leave(laptop);
  desktop.json("arrive");
  for (const machine of [laptop, desktop]) machine.json(["continuity", "withdraw", record.id]);
  assert.equal([quotesOn(desktop), sent(desktop, "--new-line", body())], [{}, {}]);
  agent.turn("go on", "A later reply.", { now: new Date(Date.now() + 5000) });
  assert.equal(sent(laptop, "--new-line", body()), { reply: "A later reply." });
});

test("they never get a record refused: they give way to a long handover, and a secret that is known only later goes alone", () => {
  const [, laptop] = quotingDevices();
  const agent = talk(laptop, `${PURPOSE} with swordfish-1234`, "\"word\" ".repeat(200));
  agent.send("tool", { tool_name: "ExitPlanMode", tool_response: { plan: "\"step\" ".repeat(300) } });
  laptop.env.DEPLOY_TOKEN = "swordfish-1234";
  const published = leave(laptop, "", body("Long. ".repeat(3200)));
  const { first_request, plan, reply } = textsOf(shown(laptop, published).quotes);
  assert.equal([first_request, plan, reply.slice(0, 6)], ["secret", "no_room", "\"word\""]);
  assert.not(leave(laptop).written);
});

const round = (machine) => machine.json("continuity auto-sync").outcome;

test("an autosave sends each new reply once, also when a hook has derived the handover first", () => {
  const [world, laptop, desktop] = quotingDevices();
  const agent = talk(laptop);
  assert.equal([round(laptop), round(laptop)], ["published", "nothing_new"]);
  agent.turn("go on", "The zebra is covered.");
  agent.send("end");
  assert.equal([round(laptop), round(laptop)], ["published", "nothing_new"]);
  assertUnseen(world.remote, "zebra");
  desktop.json("arrive");
  assert.equal([quotesOn(desktop), round(desktop)], [{ ...BOTH, reply: "The zebra is covered." }, "nothing_new"]);
});

test("with nothing written, a save is as of its own commit, however often the work has changed hands", () => {
  const [, laptop, desktop] = quotingDevices();
  talk(laptop);
  round(laptop);
  desktop.json("arrive");
  const agent = startSession(desktop);
  desktop.commit({ "vat.ts": "whole" });
  desktop.git("push", "-q");
  agent.turn("Finish the zebra and commit it", "Committed and pushed.");
  assert.is(round(desktop), "published");
  laptop.git("pull", "-q");
  const { stdout } = laptop.run("arrive");
  assert.match(stdout, "Handover (exact");
  assert.not.match(stdout, "since the handover");
});

test("those of a withdrawn autosave are in no later one", () => {
  const [, laptop] = quotingDevices();
  const saved = () => ({ record: { id: laptop.json("continuity status").position.record } });
  talk(laptop);
  round(laptop);
  laptop.json(["continuity", "withdraw", saved().record.id]);
  for (const text of ["one", "two"]) {
    laptop.write("vat.ts", text);
    laptop.json(`decision add ${text} --why So`);
    assert.equal([round(laptop), shown(laptop, saved()).quotes], ["published", undefined]);
  }
});

test("a request that moves to a new branch in its turn is saved there, and not on the default branch", () => {
  const [, laptop, desktop] = quotingDevices();
  startSession(laptop).ask(PURPOSE);
  assert.is(round(laptop), "nothing_new");
  laptop.git("switch", "-qc", "feat");
  assert.is(round(laptop), "published");
  desktop.json("sync");
  const waiting = desktop.json("status").standing.waiting.map(({ branch, objective }) => [branch, objective]);
  assert.equal(waiting, [["feat", `Quoted request: ${PURPOSE}`]]);
});

test("done names the work by its quoted request, and puts that in no record", () => {
  const [, laptop, desktop] = quotingDevices();
  laptop.git("switch", "-qc", "vat");
  startSession(laptop).turn("Round VAT for the zebras", "Begun.");
  laptop.json("leave");
  assert.match(desktop.run("done --branch vat").stdout, /^Done on "vat": Quoted request: Round VAT for the zebras/);
  const [last] = desktop.json("continuity status").lines[0].heads;
  assert.not.match(desktop.run(`continuity show ${last.id} --json`).stdout, "zebras");
});

test.run();
