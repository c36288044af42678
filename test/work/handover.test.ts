import { existsSync, readdirSync, statSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseFrontMatter } from "../../src/core/state/fields.ts";
import { shellWord } from "../../src/core/text.ts";
import { body, COMMAND, World } from "../support/world.ts";

const world = new World();
const STATE = ".ai/local/state";
const ledger = (dev) => dev.read(`${STATE}/ledger.jsonl`).trim().split("\n").map((line) => JSON.parse(line));
const handOver = (dev, args = "handover", input = body()) => parseFrontMatter(dev.read(dev.json(args, { input }).path));

test("a handover needs no task, takes its place from git, and leaves the tree as it was", () => {
  const dev = world.clone("plain");
  dev.write("src/naïve file.ts", "x");
  const { status, stdout } = dev.run("handover", { input: body(), cwd: dev.path("src") });
  assert.is(status, 0);
  assert.match(stdout, /^\.ai\/local\/state\/handovers\/\d{8}T\d{6}Z--main--[0-9a-f]{7}--[0-9a-f]{16}\.md\n$/);
  const { fields, body: stored } = parseFrontMatter(dev.read(stdout.trim()));
  assert.is(stored, body());
  assert.equal(
    [fields.task_id, fields.profile, fields.head, fields.working_tree, fields.changed_files],
    ["none", "none", dev.git("rev-parse", "HEAD"), "dirty", ["src/naïve file.ts"]],
  );
  assert.is(statSync(dev.path(stdout.trim())).mode & 0o777, 0o600);
  assert.is(ledger(dev)[0].handover_path, stdout.trim());
  assert.is(dev.git("status", "--porcelain"), "?? src/");
});

test("flags, a file and --body give the same handover", () => {
  const dev = world.clone("ways");
  dev.write("note.md", `\ufeff${body("- a", "b", "c").replaceAll("\n", "\r\n")}`);
  const ways = [
    ["--objective", "c", "--state", "- a", "--next", "b"],
    ["--file", "note.md"],
    ["--body", body("- a", "b", "c")],
  ];
  for (const flags of ways) assert.is(handOver(dev, ["handover", ...flags], "").body, body("- a", "b", "c"));
});

test("bad input is refused and writes nothing", () => {
  const dev = world.clone("bad");
  const refusal = (args, input, status) => dev.json(args, { input, status }).error;
  assert.is(refusal("handover", "", 10).code, "handover_empty");
  assert.match(refusal("handover", body("head: 1234"), 10).message, "Line 5");
  assert.match(refusal("handover --objective a --state b", "", 10).message, "--next");
  assert.is(refusal("handover --file absent.md", "", 12).code, "file_unreadable");
  assert.is(refusal("handover --file a --body b", "", 2).code, "usage");
  dev.write("big.md", body("x".repeat(2 ** 20)));
  assert.is(refusal("handover --file big.md", "", 10).code, "input_too_large");
  assert.not(existsSync(dev.path(".ai")));
});

test("what could not be published, or cites no real commit, is saved with a warning that names the typed line", () => {
  const dev = world.clone("warned");
  const token = ["ghp", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"].join("_");
  const state = `Uses ${token}.\nSee commit 1234abc and commit ${dev.git("rev-parse", "HEAD")}.\n${
    "word ".repeat(7000)
  }`;
  const { json, stdout, stderr } = dev.run("handover --json", { input: `\n\n${body(state)}` });
  assert.equal(json.warnings.map((warning) => /line (\d+ \w+)/.exec(warning)[1]), ["9 passes", "7 holds", "8 cites"]);
  assert.match(stderr, "line 7");
  assert.not.match(stdout + stderr, token);
  assert.match(dev.read(json.path), token);
});

test("a task goes with handovers until one has carried its end, and no task state stops a record", () => {
  const dev = world.clone("tasks");
  const first = dev.json("start First").id;
  assert.is(handOver(dev, "handover --no-task").fields.task_id, "none");
  assert.is(handOver(dev, "handover --close").fields.task_id, first);
  assert.match(dev.read(`${STATE}/current.yaml`), "outcome: handed_over");
  assert.is(handOver(dev, "handover --close").fields.task_id, "none");
  assert.is(handOver(dev, "checkpoint", "Still going.").fields.task_id, "none");
  assert.equal(ledger(dev).slice(1, 4).map(({ closed }) => closed), [false, true, false]);

  const second = dev.json("start Second").id;
  handOver(dev);
  dev.json("finish");
  assert.equal([handOver(dev).fields.task_id, handOver(dev).fields.task_id], [second, "none"]);

  dev.write(`${STATE}/current.yaml`, "garbage");
  const { status, stderr } = dev.run("handover", { input: body() });
  assert.is(status, 0);
  assert.match(stderr, "current.yaml is damaged");
});

test("a read-only git directory is never written, and the handover is saved", () => {
  const dev = world.clone("sandbox");
  dev.write("README.md", "changed");
  const listing = () => dev.exec(["find", ".git", "-printf", "%p %T@ %s\n"]).stdout;
  dev.exec(["chmod", "-R", "a-w", ".git"]);
  const before = listing();
  const { status, stdout } = dev.run("handover", { input: body() });
  const after = listing();
  dev.exec(["chmod", "-R", "u+w", ".git"]);
  assert.is(status, 0);
  assert.match(dev.read(stdout.trim()), "  - README.md");
  assert.is(after, before);
});

test("writers at once all survive, and only one of them starts a task", async () => {
  const dev = world.clone("crowd");
  const results = await Promise.all([1, 2, 3].flatMap((n) => [
    dev.start(`start Task${n}`),
    dev.start("handover", { input: body(`State ${n}.`) }),
    dev.start(`decision add Same --why reason${n}`),
    dev.start(`question add Q${n}`),
  ]));
  assert.equal(results.map(({ status }) => status).filter(Boolean), [15, 15]);
  assert.is(readdirSync(dev.path(STATE, "handovers")).length, 3);
  assert.equal(dev.json("decision list").decisions.map(({ title }) => title), ["Same", "Same (2)", "Same (3)"]);
  assert.is(dev.json("question list").questions.length, 3);
  assert.is(ledger(dev).length, 10);
});

test("on a terminal the editor opens, and what was typed there outlives a refusal and a crash", () => {
  const dev = world.clone("editor");
  const draft = `${STATE}/drafts/handover--main.md`;
  const terminal = ["script", "-qec", [...COMMAND, "handover"].map(shellWord).join(" "), "/dev/null"];
  const editWith = (EDITOR) => dev.exec(terminal, { env: { EDITOR } });
  assert.match(editWith("true").stdout, "nothing was written");
  assert.not(existsSync(dev.path(draft)));

  const refused = editWith("sed -i 's/^<what the work.*/Ship./'");
  assert.is(refused.status, 10);
  assert.match(refused.stdout, /Current State section on line 6 .* kept in \.ai\/local\/state\/drafts/s);

  assert.match(editWith(`f() { sed -i 's/^<what works.*/Half./' "$1"; false; }; f`).stdout, "editor failed");

  const saved = editWith("sed -i 's/^<the first.*/Test./'");
  assert.is(saved.status, 0);
  assert.is(parseFrontMatter(dev.read(saved.stdout.match(/\.ai\S+\.md/)[0])).body, body("Half.", "Test.", "Ship."));
  assert.not(existsSync(dev.path(draft)));
});

test.run();
