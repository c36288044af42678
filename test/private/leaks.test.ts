// A distinct word is planted in every field and in the code, and looked for on the remote after every way of publishing.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, hook, lacks, STATE } from "../support/episodes.ts";
import { snapshot, storedRecord } from "../support/journey.ts";
import { devices, everyObject } from "../support/private.ts";
import { body } from "../support/world.ts";

const [world, laptop, desktop, outsider] = devices(2, "laptop", "desktop", "outsider");
const word = (name) => `planted${name}`;
const FIELDS = "objective state next title scope profile decision reason question issue milestone file code".split(" ");
const assertNoLeak = () => lacks(everyObject(world.remote), "planted", "git bundle");

test("a paired device reads every field and takes the code, and nobody else finds any of it", () => {
  laptop.git("switch", "-q", "-c", "work");
  laptop.json(`decision add ${word("decision")} --why ${word("reason")}`);
  laptop.json(`question add ${word("question")}`);
  laptop.json(`start ${word("title")} --scope ${word("scope")},${word("file")} --profile ${word("profile")}`);
  laptop.write(word("file"), word("code"));
  const flags = `--private --carry --issue ${word("issue")} --milestone ${word("milestone")}`;
  const { publish } = laptop.json(`leave ${flags}`, { input: body(word("state"), word("next"), word("objective")) });
  assert.equal(publish.readers, ["laptop", "desktop"]);
  assertNoLeak();
  assert.ok(world.remote.json("continuity verify --strict").ok);

  const { id } = publish.record;
  const seen = desktop.run("sync").stdout + desktop.run(`continuity show ${id}`).stdout
    + desktop.run("search planted").stdout;
  holds(seen, ...FIELDS.slice(0, -1).map(word));
  lacks(JSON.stringify([snapshot(desktop.dir), snapshot(desktop.home)]), "planted");
  holds(desktop.json("arrive --take").briefing, word("next"), word("question"), word("decision"));
  assert.is(desktop.read(word("file")), word("code"));

  const arrived = outsider.run("arrive");
  assert.is(arrived.status, 0);
  const shown = ["log", "status", `continuity show ${id}`, `arrive --take --record ${id}`].map((line) =>
    outsider.run(line).stdout
  );
  for (const text of [arrived.stdout, ...shown]) {
    holds(text, "private, for 2 devices");
    lacks(text, "planted", "AGE ENCRYPTED");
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

test("nothing that travelled privately enters a public record, on another branch or by --public", () => {
  laptop.git("stash", "-q", "-u");
  laptop.git("switch", "-q", "main");
  laptop.json("decision add Open --why Shared");
  laptop.json("handover --derive");
  const { decisions, handover } = storedRecord(laptop, laptop.json("leave").publish.record.id);
  assert.equal(decisions.map(({ text }) => /Why: (.*)/.exec(text)[1]), ["Shared"]);
  holds(handover.body, "Open");

  laptop.git("switch", "-q", "work");
  assert.is(laptop.json("leave --public --state Half --next Go", { status: 10 }).error.code, "section_empty");
  const opened = laptop.json("leave --public", { input: body("In the open.") }).publish.record;
  assert.equal([opened.private_for, opened.task, opened.issue], [undefined, undefined, undefined]);
  assert.is(laptop.json("leave", { input: body("Still open.") }).publish.readers, undefined);
  assertNoLeak();
});

test("--public opens a branch for the task that it had, and a private task that it takes up later stays private", () => {
  laptop.git("switch", "-q", "-c", "mixed", "main");
  laptop.json("leave --private", { input: body(word("early")) });
  laptop.json("leave --public", { input: body("In the open.") });
  // A detached HEAD adopts no task, so the next branch to hand over does.
  laptop.git("switch", "-q", "--detach");
  laptop.json(`start ${word("later")}`);
  laptop.json("leave --private", { input: body(word("begun")) });
  laptop.git("switch", "-q", "mixed");
  assert.equal(laptop.json("leave", { input: body(word("adopted")) }).publish.readers, ["laptop", "desktop"]);
  assertNoLeak();
});

test("a private handover that was refused for a secret does not go public once it is mended", () => {
  laptop.git("switch", "-q", "-c", "refused", "main");
  const secret = ["ghp", "Ab1".repeat(12)].join("_");
  assert.is(laptop.json("leave --private", { input: body(secret), status: 10 }).error.code, "continuity.secret");
  laptop.json("handover", { input: body(word("mended")) });
  assert.is(laptop.json("continuity auto-sync").outcome, "published");
  assertNoLeak();
  lacks(laptop.read(`${STATE}/continuity.json`), word("mended"));
});

test.run();
