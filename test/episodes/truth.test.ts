// What the next machine is told has to be true of the words, not only of the record that carried them.
import { Buffer } from "node:buffer";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, DAY, holds, hook, lacks, minutesAgo, names, pass } from "../support/episodes.ts";
import { codes, leave, merge, MESH, signer, storedRecord, tamper, team } from "../support/journey.ts";
import { body, World } from "../support/world.ts";

test("words are labelled by the commit at which they were written, and are never quoted twice over", () => {
  const [, ...machines] = team("laptop", "desktop");
  const written = machines[0].git("rev-parse", "HEAD");
  machines[0].json("handover", { input: `${body("Begun.", "Do step one.")}# Traps\nThe cache lies.\n` });
  for (const round of [0, 1, 2]) {
    const [here, there] = [machines[round % 2], machines[1 - round % 2]];
    hook(here, "start", `s${round}`);
    here.json("checkpoint", { input: `Note ${round}.` });
    here.commit({ "a.txt": `${round}` }, `Round ${round}`);
    hook(here, "end", `s${round}`);
    merge(here, there);
    const { handover } = storedRecord(here, here.json("leave").publish.record.id);
    const { briefing, plan } = there.json("arrive");
    assert.equal([handover.head, plan.written_on], [written, written]);
    holds(
      briefing,
      "Handover (advanced, fresh",
      "resumed from device",
      `Round ${round}`,
      "> Begun.",
      "> The cache lies.",
    );
    assert.match(briefing, new RegExp(`${round + 1} commits? ha`));
    assert.is(handover.body.match(/As the handover of/g).length, 1);
    lacks(briefing, "> >");
  }
});

test("a bare leave dates old words, and sends the decisions made since", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  const first = leave(laptop, "Begun.");
  laptop.json("decision add Cents --why Exact");
  const second = laptop.json("leave").publish;
  assert.equal([second.written, second.record.parent], [true, first]);
  laptop.commit({ "a.txt": "1" }, "Write the tests");
  merge(laptop, desktop);
  assert.equal([1, 2].map(() => laptop.json("leave").publish.written), [true, false]);
  holds(desktop.json("arrive").briefing, "(advanced, ", "Write the tests", "Cents: Exact", "> Write its tests.");
});

test("a session that changed nothing derives nothing, even in a tree that was dirty", () => {
  const dev = new World().clone("dev");
  const session = (id, work = () => {}) => (hook(dev, "start", id), work(), hook(dev, "end", id).handover);
  dev.write("a.txt", "1");
  dev.write("b.txt", "1");
  assert.is(session("idle"), undefined);
  assert.is(dev.json("continuity auto-sync --occasion turn").outcome, "nothing_new");
  assert.ok(session("edits", () => dev.write("a.txt", "2")));
  assert.ok(session("removes", () => dev.exec(["rm", "b.txt"])));
  dev.commit({ "c.txt": "between sessions" });
  assert.is(session("idle-again"), undefined);
  assert.is(names(dev, "handovers").length, 2);
});

test("the briefing names the edits that stayed, and leave names all else that did", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  holds(laptop.run("leave", { input: body() }).stdout, "Everything travelled");
  laptop.json(["question", "add", "Which port?"]);
  laptop.json("checkpoint", { input: "Half of the tests." });
  const { stdout } = laptop.run("leave");
  holds(stdout, "A checkpoint that is newer");
  lacks(stdout, "Everything travelled", "open question");
  laptop.write("src/half.ts", "1");
  leave(laptop, "Half.");
  desktop.json("arrive");
  holds(briefed(desktop, "a"), `stayed on device "laptop"`, "> src/half.ts");
});

test("a long Japanese handover keeps to 8,000 bytes and keeps its Next Action", () => {
  const dev = new World().clone("dev");
  const long = `${"請求書の移行は半分まで進んでいる。".repeat(12)}\n`.repeat(15);
  dev.json("handover", { input: `${body(long, "返品を移行する", long)}# 注意点\n${long}` });
  const briefing = briefed(dev, "a");
  assert.ok(Buffer.byteLength(briefing) <= 8000);
  holds(briefing, "> 返品を移行する", "> # 注意点", "Left out for length", "handover --resolve");
});

test("an old handover shows its Objective, its age in days and the command for the rest", () => {
  const dev = new World().clone("dev");
  dev.json("handover", { input: body() });
  pass(dev, 12 * DAY);
  const briefing = briefed(dev, "a");
  holds(briefing, "> Ship the importer.", "> The parser is done.", "12 days ago", "limit of 4 days");
  lacks(briefing, "minutes", "Write its tests.");
  holds(dev.run(/^ {2}.* (handover --resolve.*)$/m.exec(briefing)[1]).stdout, "> Write its tests.");
});

test("a record from a clock that is a year ahead is shown, with a warning", async () => {
  const world = new World();
  const dev = world.clone("dev");
  tamper(world.remote, [(await (await signer("fast", dev)).sign({ at: minutesAgo(-366 * DAY) })).file]);
  const { plan, briefing } = dev.json("arrive");
  assert.ok(codes(plan.warnings).includes("clock_ahead"));
  holds(briefing, "> Write its tests.", "12 months ahead of this machine's clock");
});

test("the decisions that no record had room for are counted along the whole line", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  const decide = (machine, from, to) => {
    const path = ".ai/local/state/decisions.md";
    const entries = Array.from({ length: to - from }, (_, at) => `\n## Choice ${from + at}\nWhy: reasons\n`);
    machine.write(path, machine.exec(["cat", path]).stdout + entries.join(""));
  };
  decide(laptop, 0, 166);
  holds(laptop.run("leave", { input: body() }).stdout, "The oldest 134 decisions");
  holds(desktop.run("arrive").stdout, "134 older decisions");
  decide(desktop, 166, 300);
  holds(desktop.run("leave", { input: body("More.") }).stdout, "The oldest 268 decisions");
  assert.is(laptop.json("arrive").plan.decisions_left_out, 268);
  holds(briefed(laptop, "a"), "268 older decisions");
  const { decisions } = storedRecord(laptop, leave(laptop, "Back."));
  assert.equal([decisions[0].title, decisions.at(-1).title], ["Choice 268", "Choice 299"]);
  holds(decisions[0].text, "Left-out: 268");
  lacks(laptop.read(".ai/local/state/decisions.md"), "Left-out");
});

test("a settings file in UTF-16 is named as such, and an empty trust list can be added to", () => {
  const dev = new World().clone("dev");
  dev.write(".ai/repo/policy.yaml", Buffer.from("\ufeffsession:\n  handover_on_end: true\n", "utf16le"));
  holds(dev.json("context", { status: 13 }).error.message, "policy.yaml", "UTF-16");
  for (const empty of ["", "# Our devices\n", "---\n", "trust:\n", "trust:\n  allow:\n"]) {
    dev.write(MESH, empty);
    holds(dev.json("continuity trust add").file && dev.read(MESH), dev.json("continuity device").public_key);
  }
});

test.run();
