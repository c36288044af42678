// Whatever mix of notes lies behind it, a briefing has one Objective, says nothing twice and uses a reader's words.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { briefed, DAY, holds, hook, inside, lacks, record } from "../support/episodes.ts";
import { leave, merge, storedRecord, team } from "../support/journey.ts";
import { body, World } from "../support/world.ts";

const OUR_WORDS = /derived|episode|ledger|offer|position|\.ai\/local|\.md\b|\bt-\d{14}|\bs-\d{8}|\b0 commits/i;

/** Checks the briefing and `context`, and gives the briefing. Each of `facts` must be in both exactly once. */
function plain(machine, ...facts) {
  const texts = [briefed(machine, "reader"), machine.json("context").text];
  for (const text of texts) {
    const rows = text.split("\n").filter((row) => row !== ">");
    assert.not.match(text, OUR_WORDS, text);
    assert.equal(rows, [...new Set(rows)]);
    assert.equal(rows.filter((row) => /Objective\b.*:$/.test(row)), ["Objective:"], text);
    assert.is(rows[1], "Objective:", text);
    assert.equal(text.match(/\b(?=\w*\d)[0-9a-f]{7,}\b/g).filter((id) => id.length !== 12), [], text);
    for (const fact of ["working tree", ...facts]) assert.is(text.split(fact).length - 1, 1, `"${fact}" in:\n${text}`);
  }
  hook(machine, "end", "reader");
  return texts[0];
}

const daysLater = (days) => () => new Date(Date.now() + days * DAY * 60_000);

/** A session that leaves one of everything, and writes no handover. */
function work(machine) {
  hook(machine, "start", "a");
  machine.json(["start", "Round VAT", "--scope", "src"]);
  machine.json(["decision", "add", "Per invoice", "--why", "The law says so"]);
  machine.json(["question", "add", "Which rounding mode?"]);
  machine.json("checkpoint", inside("a", "Totals pass.\n\nRefunds fail."));
  machine.commit({ "src/header.ts": "1" }, "Parse the header");
  machine.write("src/rates.ts", "half");
  hook(machine, "compact", "a");
  hook(machine, "end", "a");
}

const WORKED = [
  ...["Round VAT", "Per invoice", "Which rounding mode?", "Totals pass.", "Refunds fail."],
  ...["Parse the header", "src/header.ts", "src/rates.ts"],
];
const WRITTEN = ["Ship the importer.", "The parser is done.", "Write its tests."];

for (const isWritten of [false, true]) {
  test(`a session's end ${isWritten ? "after a written handover" : "alone"}, here, resumed and worked on`, () => {
    const [, laptop, desktop] = team("laptop", "desktop");
    if (isWritten) laptop.json("handover", { input: body() });
    work(laptop);
    const facts = [...WORKED, ...isWritten ? WRITTEN : ["No current Next Action"]];
    plain(laptop, ...facts, "The code is here");
    const { id } = laptop.json("leave").publish.record;
    assert.not.match(storedRecord(laptop, id).handover.body, OUR_WORDS);
    laptop.git("push", "-q");
    desktop.git("pull", "-q");
    desktop.json("arrive");
    plain(desktop, ...facts, "resumed from device");
    hook(desktop, "start", "b");
    desktop.commit({ "src/footer.ts": "1" }, "Parse the footer");
    hook(desktop, "compact", "b");
    hook(desktop, "end", "b");
    plain(desktop, ...facts, "Parse the footer", "src/footer.ts");
  });
}

test("a to-do list, here and resumed", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  laptop.json("handover", { input: body() });
  const agent = new Agent("claude-code", laptop);
  agent.send("start");
  const todos = [{ content: "Read the format", status: "completed" }, { content: "Round", status: "pending" }];
  agent.send("tool", { tool_name: "TodoWrite", tool_input: { todos } });
  agent.send("compact");
  agent.send("end");
  plain(laptop, ...WRITTEN, "Read the format", "1. Round");
  laptop.json("leave");
  desktop.json("arrive");
  plain(desktop, ...WRITTEN, "Read the format", "1. Round");
});

test("a stale handover is history with its age, also once a later session has repeated it elsewhere", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  laptop.json("handover", { input: `${body()}# Traps\nThe cache lies.\n` });
  laptop.clock = desktop.clock = daysLater(12);
  const history = ["Ship the importer.", "Current State, as history (12 days ago):\n> The parser is done."];
  lacks(plain(laptop, ...history, "The cache lies.", "exact, stale"), "Write its tests.");
  const resolved = laptop.run("handover --resolve").stdout;
  holds(resolved, "is history", "12 days ago", "> Ship the importer.", "> The parser is done.", "> The cache lies.");
  lacks(resolved, "Write its tests.", ".md");

  for (const [here, there] of [[laptop, desktop], [desktop, laptop]]) {
    hook(here, "start", "b");
    here.commit({ "a.txt": here.dir }, "Go on");
    lacks(record(here, hook(here, "end", "b").handover).body, "Write its tests.");
    merge(here, there);
    here.json("leave");
    there.json("arrive");
    lacks(plain(there, ...history, "The cache lies.", "No current Next Action"), "Write its tests.");
  }
});

test("work that has gone on elsewhere, and then is done", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  leave(laptop, "Begun.");
  desktop.json("arrive");
  desktop.json("leave", { input: body("Imported.", "Write the exporter.", "Ship the exporter.") });
  laptop.json("sync");
  const overtaken = plain(laptop, "Ship the exporter.", "The code is here.", " arrive --record ");
  lacks(overtaken, "Ship the importer.", "Write its tests.", "Begun.", "Write the exporter.");
  laptop.json(["done", "Both are shipped."]);
  lacks(plain(laptop, "Ship the exporter.", "Both are shipped.", "This work is done"), "Write the exporter.");
  desktop.json("sync");
  lacks(plain(desktop, "Ship the exporter.", `It was ended on device "laptop"`), "Write the exporter.");
});

test("carried code that waits, before its words are resumed and after", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  laptop.write("rates.txt", "half");
  leave(laptop, "Begun.", "--carry");
  desktop.json("sync");
  plain(desktop, "Ship the importer.", "The code is not here,", " arrive --take ");
  desktop.json("arrive");
  plain(desktop, "Ship the importer.", "The code is not here,", " arrive --take ", "Write its tests.");
  desktop.json("arrive --take");
  lacks(plain(desktop, "The code is here.", "Write its tests.", "rates.txt"), " arrive ");
});

test("work that was continued twice", () => {
  const [, laptop, desktop] = team("laptop", "desktop");
  leave(laptop, "Begun.");
  desktop.json("arrive");
  leave(desktop, "One way.");
  leave(laptop, "Another way.");
  plain(laptop, "was continued twice", "Ask the user which", "Another way.");
});

test("edits that were put aside since the handover are not said to be here", () => {
  const dev = new World().clone("dev");
  dev.write("rates.txt", "half");
  dev.json("handover", { input: body() });
  plain(dev, "The code is here.", "rates.txt");
  dev.git("stash", "-u");
  lacks(plain(dev, "edits to 1 file are no longer in this checkout:\n> rates.txt"), "The code is here");
});

test("an agent that has our server is told of the tool alone, and any other of one command", () => {
  const dev = new World().clone("dev");
  const told = (name) => new Agent(name, dev).send("start");
  const isTool = (text) => [text.includes("majordomus_handover"), / handover --objective/.test(text)];
  assert.equal(isTool(told("claude-code")), [false, true]);
  dev.json("capture install --provider claude-code --provider gemini --provider codex");
  for (const name of ["claude-code", "gemini", "codex"]) assert.equal(isTool(told(name)), [true, false], name);
  assert.equal(isTool(told("cursor")), [false, true]);
  const { mcpServers: _, ...hooksOnly } = JSON.parse(dev.read(".gemini/settings.json"));
  dev.write(".gemini/settings.json", JSON.stringify(hooksOnly));
  assert.equal(isTool(told("gemini")), [false, true]);
  assert.equal(isTool(dev.json("arrive", inside("claude-code-1")).briefing), [true, false]);
});

test.run();
