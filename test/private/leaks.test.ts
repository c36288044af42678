// A distinct word is planted in every field and in the code, and looked for on the remote after every way of
// publishing.
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, hook, lacks } from "../support/episodes.ts";
import { snapshot, storedRecord } from "../support/journey.ts";
import { assertUnseen, devices } from "../support/private.ts";
import { body } from "../support/world.ts";

const [world, laptop, desktop, outsider] = devices(2, "laptop", "desktop", "outsider");
const word = (name) => `planted${name}`;
const FIELDS = "objective state next title scope profile decision reason question issue milestone file code".split(" ");
const assertNoLeak = () => assertUnseen(world.remote, "planted");
const BRANCH = word("branch");

test("a paired device reads every field and takes the code, and nobody else finds any of it", () => {
  laptop.git("switch", "-q", "-c", BRANCH);
  const commit = laptop.commit({}, word("subject"));
  laptop.json(`decision add ${word("decision")} --why ${word("reason")}`);
  laptop.json(`question add ${word("question")}`);
  laptop.json(`start ${word("title")} --scope ${word("scope")},${word("file")} --profile ${word("profile")}`);
  laptop.write(word("file"), word("code"));
  const flags = `--private --carry --issue ${word("issue")} --milestone ${word("milestone")}`;
  const { publish } = laptop.json(`leave ${flags}`, { input: body(word("state"), word("next"), word("objective")) });
  assert.equal(publish.readers, ["laptop", "desktop"]);
  assertUnseen(world.remote, "planted", commit);
  assert.ok(world.remote.json("continuity verify --strict").ok);

  const { id } = publish.record;
  const seen = desktop.run("sync").stdout + desktop.run(`continuity show ${id}`).stdout
    + desktop.run("search planted").stdout;
  holds(seen, ...FIELDS.slice(0, -1).map(word));
  holds(desktop.run(`log --branch ${BRANCH}`).stdout, id.slice(0, 12));
  const decrypted = Object.entries(snapshot(desktop.dir)).filter(([, text]) => text.includes("planted"));
  assert.equal(new Set(decrypted.map(([path]) => statSync(desktop.path(path)).mode & 0o777)), new Set([0o600]));
  holds(desktop.json("arrive --take").briefing, word("next"), word("question"), word("decision"));
  assert.is(desktop.read(word("file")), word("code"));

  const arrived = outsider.run("arrive");
  assert.is(arrived.status, 0);
  const shown = ["log", "status", `continuity show ${id}`, `arrive --take --record ${id}`].map((line) =>
    outsider.run(line).stdout
  );
  for (const text of [arrived.stdout, ...shown]) {
    holds(text, "private, for 2 devices");
    lacks(text, "planted", "AGE ENCRYPTED", "detached");
  }
  holds(arrived.stdout, "majordomus pair");
  assert.equal(outsider.json("sync").resumable, []);
});

test("what continues it is private unasked, by every route", () => {
  desktop.json("handover", { input: body(word("second")) });
  desktop.json("continuity publish --new-line");
  hook(desktop, "start", "a");
  desktop.commit({ [word("committed")]: "" }, word("subject"));
  hook(desktop, "end", "a");
  assert.is(desktop.json("continuity auto-sync").outcome, "published");
  lacks(desktop.json("continuity export").content, "planted");
  desktop.json("question resolve 1 --answer plantedanswer");
  const { record } = desktop.json(`done ${word("ending")}`).publish;
  assert.equal([record.private_for, storedRecord(desktop, record.id).task.outcome], [2, "completed"]);
  assertNoLeak();
});

test("a private clone is private on every branch, and a mirror of it holds no code in clear", () => {
  laptop.git("switch", "-q", "-c", word("other"));
  const { stdout } = laptop.run("leave --carry", { input: body(word("elsewhere")) });
  holds(stdout, "private, because this clone has private work", "by desktop");
  assertNoLeak();
  for (const machine of [laptop, desktop]) {
    const mirror = machine.at(join(machine.home, "mirror.git"));
    machine.git("init", "-q", "--bare", mirror.dir);
    machine.git("push", "-q", mirror.dir, "refs/majordomus/*:refs/majordomus/*");
    assertUnseen(mirror, "planted");
  }
});

test("--public sends the words that are given, the branch and the commit, for that one record", () => {
  laptop.git("switch", "-q", "-c", "open", "main");
  for (const line of ["start plantedaim", "question add plantedasked", "checkpoint --body plantedprogress"]) {
    laptop.json(line);
  }
  laptop.json("decision add plantedchoice --why plantedwhy");
  laptop.json("leave --carry --issue plantedticket", { input: body(word("before")) });
  laptop.git("config", "majordomus.carry", "true");
  const refusal = (line, status = 10, input = "") => laptop.json(line, { status, input }).error.code;
  assert.is(refusal("leave --public"), "public_without_words");
  assert.is(refusal("continuity publish --public"), "public_without_words");
  assert.is(refusal("leave --public --state Half --next Go"), "section_empty");
  assert.is(refusal("leave --public --carry", 2, body("With code.")), "usage");

  const { record, words_only } = laptop.json("leave --public", { input: body("In the open.") }).publish;
  const { source, handover, task, decisions } = storedRecord(world.remote, record.id);
  assert.equal(source, { branch: "open", head: record.head, working_tree: "dirty", changed_total: 1 });
  assert.equal([words_only, handover.body, task, decisions], [true, body("In the open."), undefined, undefined]);

  // The other device goes on from those words, with the task and the decisions of the private record before them.
  desktop.git("stash", "-q", "-u");
  desktop.git("switch", "-q", "-c", "open", "main");
  desktop.json(`arrive --record ${record.id}`);
  desktop.json("decision add Later --why So --supersedes 1");
  const next = desktop.json("leave --state s --next n").publish.record;
  assert.equal([next.private_for, next.task, next.issue], [2, "plantedaim", "plantedticket"]);
  assertNoLeak();
});

test("a paired clone is private once private work waits for it, even before it has fetched that", () => {
  const fresh = desktop.at(join(desktop.home, "fresh"));
  desktop.git("clone", "-q", world.remote.dir, fresh.dir);
  fresh.git("switch", "-q", "-c", word("fresh"));
  assert.is(fresh.json("leave", { input: body(word("unrelated")) }).publish.private_because, "private_work");
  assertNoLeak();
});

test("a private handover that was refused for a secret does not go public once it is mended", () => {
  const [world, laptop] = devices(1, "laptop");
  const secret = ["ghp", "Ab1".repeat(12)].join("_");
  assert.is(laptop.json("leave --private", { input: body(secret), status: 10 }).error.code, "continuity.secret");
  laptop.json("handover", { input: body(word("mended")) });
  assert.is(laptop.json("leave").publish.record.private_for, 1);
  assertUnseen(world.remote, "planted");
});

test.run();
