// Who can read a private record, and what they refuse.
import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, lacks } from "../support/episodes.ts";
import { codes, merge, MESH, meshOf, signer, storedRecord, tamper } from "../support/journey.ts";
import { assertUnseen, devices, paste } from "../support/private.ts";
import { body } from "../support/world.ts";

const PRIVATE = ".ai/repo/private.yaml";
const leave = (machine, flags, state) => machine.json(`leave ${flags}`.trim(), { input: body(state) }).publish;

test("a new device gets the work by one command, and a removed one reads nothing newer", async () => {
  const [world, laptop, desktop, tablet] = devices(2, "laptop", "desktop", "tablet");
  assert.ok(laptop.json("setup --private").private);
  const first = leave(laptop, "", "One.").record.id;
  desktop.json("arrive");
  assert.equal(codes(tablet.json(`arrive --record ${first}`, { status: 10 }).plan.blockers), ["record_private"]);

  // The device that resumed last has no handover of its own to send.
  assert.ok(desktop.json(["pair", tablet.code]).private_work);
  assert.not(tablet.json(["pair", desktop.code]).private_work);
  assert.equal(desktop.json("leave").publish.readers.toSorted(), ["desktop", "laptop", "tablet"]);
  holds(tablet.json("arrive").briefing, "> Write its tests.");
  assert.is(desktop.json("leave").publish.written, false);

  desktop.json("pair --remove tablet");
  desktop.json(`continuity trust retire ${laptop.key}`);
  assert.equal(leave(desktop, "", "Two.").readers, ["desktop"]);
  const { resumed, briefing } = tablet.json("arrive");
  assert.not(resumed);
  holds(briefing, "private, for 1 device");

  const copier = await signer("copier", laptop);
  const copy = await copier.sign({ text: storedRecord(laptop, first).handover.body });
  tamper(world.remote, [copy.file]);
  const { plan, sync } = laptop.json(`arrive --record ${copy.id}`, { status: 10 });
  assert.equal([codes(plan.blockers), sync.resumable], [["private_copied"], []]);
});

test("the default branch can require privacy and propose readers, whom only a person confirms", () => {
  const [, laptop, colleague] = devices(1, "laptop", "colleague");
  laptop.write(PRIVATE, "required: true\nreaders: trust-list\n");
  laptop.write(MESH, meshOf(laptop.key, colleague.key));
  assert.equal(leave(laptop, "--private --accept-readers", "Not merged.").readers, ["laptop"]);
  merge(laptop, colleague);

  assert.is(colleague.json("leave --public", { input: body(), status: 10 }).error.code, "private_required");
  assert.is(colleague.json("continuity auto-sync").outcome, "published");
  assert.equal(colleague.json("continuity records").records.map(({ private_for }) => private_for), [1, 1]);
  holds(leave(laptop, "", "Proposed.").warnings[0], "--accept-readers", colleague.key.slice(0, 16));
  const { record, readers } = laptop.json("leave --accept-readers").publish;
  assert.is(readers.length, 2);
  assert.is(colleague.json(`arrive --record ${record.id}`).plan.current_state, "Proposed.");
});

test("someone else's private work stays with its line, and does not make the reader's clone private", () => {
  const [world, laptop, colleague] = devices(1, "laptop", "colleague");
  laptop.write(PRIVATE, "readers: trust-list\n");
  laptop.write(MESH, meshOf(laptop.key, colleague.key));
  merge(laptop, colleague);
  for (const line of ["start plantedtask", "decision add plantedchoice --why So", "question add plantedasked"]) {
    laptop.json(line);
  }
  laptop.write("plantedfile", "plantedcode");
  leave(laptop, "--private --accept-readers --carry", "plantedwords");
  paste(colleague, colleague.json("arrive --take").plan.actions.join("\n"), /majordomus start .*/);
  colleague.json("decision add plantedreview --why So");

  colleague.git("stash", "-q", "-u");
  colleague.git("switch", "-q", "-c", "own");
  colleague.json("decision add Open --why Shared");
  colleague.json("decision add Instead --why Better --supersedes 1");
  colleague.json("handover --derive");
  const { decisions, handover } = storedRecord(colleague, colleague.json("leave").publish.record.id);
  assert.equal(decisions.map(({ text }) => /Why: (.*)/.exec(text)[1]), ["Shared"]);
  holds(handover.body, "Open");

  colleague.git("stash", "pop", "-q");
  assert.is(leave(colleague, "--carry", "With their code.").private_because, "continues");
  assertUnseen(world.remote, "planted");
});

test("a removed pair is refused, with a list or without, until it is paired again", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  leave(laptop, "", "Earlier.");
  desktop.json("arrive");
  laptop.write("draft.txt", "1");
  const { id } = leave(laptop, "--carry", "From a lost device.").record;
  desktop.json("pair --remove laptop");
  const assertRefused = () => {
    for (const line of ["arrive --take", `arrive --take --record ${id}`]) {
      holds(desktop.json(line, { status: 10 }).plan.blockers[0].message, "You removed the pair");
    }
    lacks(desktop.run("context").stdout, "Earlier.");
    assert.not(existsSync(desktop.path("draft.txt")));
  };
  assertRefused();
  desktop.write(MESH, meshOf(laptop.key, desktop.key));
  merge(desktop);
  assertRefused();
  desktop.git("reset", "-q", "--hard", "HEAD^");
  desktop.json(["pair", laptop.code]);
  assert.is(desktop.json("arrive --take").code.outcome, "taken");
});

test("a branch's own trust list counts only where the default branch is known to have none", () => {
  const [world, lead, author] = devices(1, "lead", "author");
  author.git("switch", "-q", "-c", "topic");
  author.write(MESH, meshOf(author.key));
  merge(author);
  const { id } = leave(author, "", "Trust me.").record;
  const narrow = world.clone("narrow", "--single-branch", "--branch", "topic");
  narrow.json("continuity import", { input: author.json("continuity export").content });
  const trustIn = (machine, line) => machine.run(`${line} --json --record ${id}`).json.plan.record.trust;
  assert.is(trustIn(narrow, "continuity resume"), "untrusted");
  assert.is(trustIn(narrow, "arrive"), "trusted");

  const stale = world.clone("stale", "--branch", "topic");
  lead.write(MESH, meshOf(lead.key));
  merge(lead);
  for (const machine of [narrow, stale]) assert.is(trustIn(machine, "arrive"), "untrusted");
  lacks(narrow.run("context").stdout, "Trust me.");
  const runner = world.clone("runner", "--single-branch", "--branch", "topic");
  assert.is(runner.json("continuity verify --remote origin", { status: 10 }).untrusted, 1);
});

test("the limit is stated, and --fit keeps to it", () => {
  const [, laptop] = devices(1, "laptop");
  for (let at = 0; at < 3; at++) laptop.json(["decision", "add", `Choice ${at}`, "--why", "so ".repeat(1000)]);
  const input = `${body("word ".repeat(3000))}\n# References\n${"a line\n".repeat(1000)}`;
  holds(laptop.json("leave --private", { input, status: 10 }).error.message, "may have 19900", "--fit");
  const { notices, record } = laptop.json("leave --fit").publish;
  assert.is(record.private_for, 1);
  holds(notices.join(), "References", "no room for the oldest 1 decision");
});

test.run();
