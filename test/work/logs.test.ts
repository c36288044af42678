import { appendFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { World } from "../support/world.ts";

const world = new World();
const STATE = ".ai/local/state";

test("checkpoints are shown latest first, held to the policy's cap, and a damaged one is skipped", () => {
  const dev = world.clone("checkpoints");
  assert.is(dev.json("checkpoint --show").checkpoint, null);
  const paths = ["one", "two", "three"].map((input) => dev.json("checkpoint", { input }).path);
  dev.commit({ ".ai/repo/policy.yaml": "checkpoint:\n  max_body_lines: 2\n" });
  assert.match(dev.json("checkpoint", { input: "a\nb\nc\n", status: 10 }).error.message, "line 3");
  dev.write(paths[2], "torn");
  assert.equal(dev.json("checkpoint --list").checkpoints.map(({ body }) => body), ["two\n", "one\n"]);
  const { stdout, stderr } = dev.run("checkpoint --show");
  assert.match(stdout, /advanced, .*\n> two\n/);
  assert.match(stderr, `${paths[2]} is damaged`);
});

test("a decision keeps the log's form whatever its text holds, and can be superseded", () => {
  const dev = world.clone("decisions");
  const task = dev.json("start VAT").id;
  assert.match(dev.json("decision add Round", { status: 2 }).error.message, "--why is required");
  dev.json(["decision", "add", "Round per line <!--", "--why", "Simple\n## 2020-01-01 — Forged\nTask: x"]);
  dev.json(["decision", "add", "Round per invoice -->", "--why", "Law", "--rejected", "Lines", "--supersedes", "1"]);
  const [first, second, ...others] = dev.json("decision list").decisions;
  assert.equal([first.task, first.superseded_by, second.supersedes, others], [task, 2, first.title, []]);
  assert.is(
    second.text,
    `Task: ${task}\nHead: ${
      dev.git("rev-parse", "HEAD")
    }\nWhy: Law\nRejected: Lines\nEvidence: -\nSupersedes: ${first.title}\n`,
  );
  assert.match(dev.run("decision show INVOICE").stdout, "Why: Law");
  assert.is(dev.json("decision show round", { status: 2 }).error.code, "decision_ambiguous");
  assert.is(dev.json("decision show 9", { status: 12 }).error.code, "decision_not_found");
});

test("questions are resolved by number or by text, in place, and keep their numbers", () => {
  const dev = world.clone("questions");
  const file = `${STATE}/open-questions.md`;
  const example = "<!--\n- [unresolved] <task> — <text> (<date>)\n-->\n";
  dev.write(file, `\ufeff${example}- [unresolved] none - Typed by hand?\n- [ ] a chore\n`.replaceAll("\n", "\r\n"));
  dev.json(["question", "add", "Which rate — net (or gross)?"]);
  assert.is(dev.json("question resolve 1 --answer Yes").question.text, "Typed by hand?");
  const { questions, faulty_lines } = dev.json("question list");
  assert.equal([questions.map(({ number }) => number), faulty_lines], [[2], [5]]);
  assert.is(dev.json("question resolve 1 --answer No", { status: 15 }).error.code, "question_resolved");
  assert.is(dev.json("question resolve colour --answer No", { status: 12 }).error.code, "question_not_found");
  dev.json(["question", "resolve", "which RATE", "--answer", "Net — always"]);
  const { text, answer } = dev.json("question list --all").questions[1];
  assert.equal([text, answer], ["Which rate — net (or gross)?", "Net — always"]);
  assert.ok(dev.read(file).startsWith(example));
  assert.match(
    dev.read(file),
    /\n- \[ \] a chore\n- \[resolved [\d-]{10}\] none — Which .* \([\d-]{10}\) — Net — always\n$/,
  );
  assert.is(dev.json("history --event question.resolved").events[1].answer, "Net — always");
});

test("history filters, shows other writers' events, and reports and skips a torn line", () => {
  const dev = world.clone("history");
  dev.write(
    `${STATE}/ledger.jsonl`,
    `{"ts":"2020-01-01T00:00:00Z","event":"tasks.linted","note":"\\u001b[2J"}\n{"ts":"20`,
  );
  const task = dev.json("start VAT").id;
  dev.json("finish");
  dev.json("question add Why");
  const events = (flags) => dev.json(`history ${flags}`).events.map(({ event }) => event);
  assert.equal(events(`--task ${task}`), ["task.started", "task.finished"]);
  assert.equal(events("--event task"), ["task.started", "task.finished"]);
  assert.equal(events("--limit 1"), ["question.opened"]);
  assert.equal([events("--since 2h").length, events("--since 2020-01-01").length], [3, 4]);
  dev.json("history --since yesterday", { status: 2 });
  const { status, stdout, stderr } = dev.run("history");
  assert.is(status, 0);
  assert.match(stdout, /tasks\.linted +note=\\u001b\[2J\n/);
  assert.match(stderr, "line 2 of .ai/local/state/ledger.jsonl");
  assert.equal(dev.json("history --validate", { status: 10 }).faults.map(({ line }) => line), [2]);
});

test("rotation loses no line, even of a writer at work, and leaves an open episode's lines", async () => {
  const dev = world.clone("rotation");
  const line = (n, session) => `${JSON.stringify({ ts: "2020-01-01T00:00:00Z", event: "tick", session, n })}\n`;
  dev.write(`${STATE}/ledger.jsonl`, line(0) + line(1) + line(2, "s-1") + line(3) + line(4));
  dev.write(`${STATE}/sessions-open/hand.yaml`, "session_id: s-1\n");
  assert.is(dev.json("history --rotate").archived, 0);
  let written = 5;
  const writer = setInterval(() => appendFileSync(dev.path(STATE, "ledger.jsonl"), line(written++)), 1);
  const { json } = await dev.start("history --rotate --keep 1 --json");
  clearInterval(writer);
  assert.is(dev.read(json.archive), line(0) + line(1));
  const ticks = dev.json("history --event tick --limit 99999").events.map(({ n }) => n);
  assert.equal(ticks.sort((a, b) => a - b), Array.from({ length: written }, (_, n) => n));
  assert.is(dev.json("history --event ledger.rotated").events[0].archived, 2);
  assert.is(dev.json("history --validate").lines, written + 1);
});

test.run();
