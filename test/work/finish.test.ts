import { appendFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { World } from "../support/world.ts";

const world = new World();
const STATE = ".ai/local/state";
const codes = (breaches) => breaches.map(({ code }) => code);
const blockers = (dev) => dev.run("finish --check --json").json.branches[0].blockers;

test("one task is active at a time, and the next start archives it with keys that we do not know", () => {
  const dev = world.clone("start");
  assert.is(dev.json("finish", { status: 12 }).error.code, "no_task");
  assert.is(dev.json("start Out --scope ../x", { status: 2 }).error.code, "scope_invalid");
  const { id } = dev.json(["start", "Say \"hi\"\noutcome: failed", "--profile", "debugging", "--owner", "ops"]);
  assert.match(id, /^t-\d{14}-[0-9a-f]{4}$/);
  assert.is(dev.json("start Other", { status: 15 }).error.code, "task_active");
  appendFileSync(dev.path(STATE, "current.yaml"), "extra:\n  nested: 1\n");
  dev.json("finish --outcome no_match");
  assert.is(dev.json("finish", { status: 15 }).error.code, "task_finished");
  dev.json("start Other");
  assert.match(dev.read(`${STATE}/archive/${id}.yaml`), /\noutcome: no_match\n.*\nextra:\n {2}nested: 1\n/s);
});

test("completed needs the scope, the answers and the command; --check writes nothing", () => {
  const dev = world.clone("contract");
  dev.json("start VAT --scope src");
  dev.commit({ "src/a.ts": "a", "docs/a.md": "a", ".ai/repo/note.md": "a" });
  dev.write("stray.txt", "a");
  dev.json("question add Why");
  const before = dev.read(`${STATE}/ledger.jsonl`);
  const [scope, question] = dev.json("finish --check", { status: 10 }).branches[0].blockers;
  assert.match(scope.message, "2 files outside its scope (src): docs/a.md, stray.txt.");
  assert.match(question.message, "question resolve 1");
  assert.is(dev.read(`${STATE}/ledger.jsonl`), before);

  const refused = dev.run(["finish", "--json", "--verify-command", "echo 1 failing; exit 3"]);
  assert.equal([refused.status, codes(refused.json.unmet)], [10, ["scope", "open_question", "verification"]]);
  assert.match(refused.stderr, "1 failing");
  assert.equal(dev.json("history --event task.refused").events[0].unmet, codes(refused.json.unmet));

  dev.git("clean", "-qf");
  dev.git("rm", "-rq", "docs");
  dev.commit();
  dev.json("question resolve 1 --answer Because");
  assert.is(dev.json(["finish", "--verify-command", "test -f src/a.ts"]).outcome, "completed");
});

test("any other outcome is accepted whatever is unmet", () => {
  const dev = world.clone("partial");
  dev.json("start VAT --scope src");
  dev.write("stray.txt", "a");
  assert.ok(dev.json("finish --outcome blocked --verify-command false").finished);
  assert.ok(dev.json("finish --check").ok);
});

test("another branch or a rewritten history fails the check", () => {
  const dev = world.clone("moved");
  dev.json("start VAT");
  dev.git("switch", "-qc", "other");
  assert.equal(codes(blockers(dev)), ["different_context"]);
  dev.git("switch", "-q", "main");
  dev.git("commit", "-q", "--amend", "-m", "reworded");
  assert.equal(codes(blockers(dev)), ["diverged"]);
});

test("what a rebase or a pull brings in is not the task's work", () => {
  const [dev, mate] = [world.clone("rebaser"), world.clone("mate")];
  dev.git("switch", "-qc", "vat");
  dev.json("start VAT --scope src");
  dev.commit({ "src/a.ts": "a" });
  mate.commit({ "docs/mate.md": "m" });
  mate.git("push", "-q");
  dev.git("pull", "-q", "--rebase", "origin", "main");
  assert.equal(blockers(dev), []);

  dev.git("config", "user.email", "dev@example.com");
  mate.commit({ "docs/more.md": "m" });
  mate.git("push", "-q", "origin", "HEAD:vat");
  dev.git("pull", "-q", "--no-rebase", "--no-edit", "origin", "vat");
  assert.equal(blockers(dev), []);
  dev.commit({ "docs/own.md": "o" });
  assert.match(blockers(dev)[0].message, "(src): docs/own.md.");
});

test("a task may begin before the first commit", () => {
  const dev = world.machine("unborn");
  dev.git("init", "-q", "-b", "main");
  dev.json("start VAT --scope src");
  dev.commit({ "src/a.ts": "a", "b.txt": "b" });
  assert.equal(blockers(dev).map(({ message }) => /: (.*?)\. /.exec(message)[1]), ["b.txt"]);
});

test.run();
