import { renameSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { codes, held, leave, plan, publish, snapshot, storedRecord, sync, team } from "../support/journey.ts";
import { hasShared, sharedPath } from "../support/shared.ts";
import { isSealed, STORE } from "../support/stores.ts";
import { body, World } from "../support/world.ts";

const DECISIONS = ".ai/local/state/decisions.md";
const place = (machine) => [
  machine.git("for-each-ref", "refs/heads", "refs/remotes", "refs/tags"),
  machine.git("ls-files", "--stage"),
  machine.git("status", "--porcelain", "--branch"),
];

test("A to B and back: task, issue and decisions arrive once, and nothing of git's moves", () => {
  const [, a, b] = team("laptop", "desktop");
  const before = [a, b].map(place);
  a.json(["start", "Round VAT", "--scope", "src,test"]);
  a.json(["decision", "add", "Round per invoice", "--why", "The tax office says so"]);
  const first = publish(a, "Credit notes remain.", "--issue", "412", "--milestone", "spring");
  assert.is(sync(a).action, "published");

  const fetched = sync(b);
  assert.equal([fetched.action, fetched.fetched, fetched.lines[0].relation], ["fetched", 1, "remote_only"]);
  const planned = plan(b, "ready");
  assert.equal([planned.task.title, planned.task.scope, planned.record.issue], ["Round VAT", ["src", "test"], "412"]);
  assert.is(planned.current_state, "Credit notes remain.");
  const resumed = b.json("continuity resume");
  assert.equal([resumed.resumed, resumed.decisions_carried, resumed.position.record], [true, 1, first]);
  assert.match(resumed.handover, new RegExp(`--continuity--main--[0-9a-f]{7}--${first.slice(0, 16)}\\.md$`));
  assert.match(b.read(DECISIONS), `Carried: continuity ${first.slice(0, 16)} from laptop`);
  assert.is(b.run("handover --resolve --path").stdout.trim(), resumed.handover);
  const onB = Object.values(snapshot(b.path(".ai"))).join() + JSON.stringify(storedRecord(b, first));
  for (const path of [a.dir, a.home]) assert.not.match(onB, path);

  const again = b.json(`continuity resume --record ${first.slice(0, 6)}`);
  assert.equal([again.handover, again.decisions_carried], [resumed.handover, 0]);
  assert.equal(codes(again.plan.warnings), ["already_resumed"]);
  assert.is(b.json("continuity publish", { status: 10 }).error.code, "handover_carried");

  b.json(["decision", "add", "Credit notes round the same way", "--why", "Symmetry"]);
  const second = leave(b, "Credit notes are done.");
  const { parent, task, decisions, handover } = storedRecord(b, second);
  assert.equal([parent, task.title, handover.issue, handover.milestone], [first, "Round VAT", "412", "spring"]);
  assert.is(decisions.length, 2);

  const back = a.json("arrive");
  assert.equal([back.resumed, back.plan.lineage, back.decisions_carried], [true, "newer", 1]);
  assert.match(back.briefing, "Credit notes are done.");
  assert.is(a.read(DECISIONS).match(/^## /gm).length, 2);
  plan(a, "nothing_to_resume");
  assert.equal([a, b].map(place), before);
  assert.ok(a.json("continuity verify --strict").ok);
});

test("plan writes nothing, and no read makes a key", () => {
  const [world, a] = team("laptop");
  leave(a, "Waiting.");
  const b = world.clone("desktop");
  b.git("fetch", "-q", "origin", "refs/majordomus/continuity:refs/majordomus/continuity");
  b.write("README.md", "Edited.\n");
  const before = [snapshot(b.dir), snapshot(b.home)];
  plan(b, "ready_with_warnings");
  assert.equal([snapshot(b.dir), snapshot(b.home)], before);
  for (const command of ["status", "records", "verify", "sync", "resume"]) b.json(["continuity", command]);
  assert.equal(snapshot(b.home), {});
});

test("the same handover at the same source state is written once", () => {
  const [, a] = team("laptop");
  assert.is(a.json("continuity publish", { status: 12 }).error.code, "handover_missing");
  const first = publish(a, "One.");
  const repeat = a.json("continuity publish");
  assert.equal([repeat.written, repeat.record.id], [false, first]);
  a.write("draft.txt", "more");
  const changed = a.json("continuity publish");
  assert.equal([changed.written, changed.record.parent, changed.record.working_tree], [true, first, "dirty"]);
  const fresh = a.json("continuity publish --new-line").record;
  assert.equal([fresh.parent, fresh.line], [undefined, fresh.id]);
  assert.is(a.json("continuity publish --new-line").written, false);
  assert.is(a.json("continuity status").position.record, fresh.id);
});

test("a handover from before the last resume is not published", () => {
  const [, a, b] = team("laptop", "desktop");
  const old = b.json("handover", { input: body("Old.") });
  leave(a, "New.");
  b.json("arrive");
  assert.is(
    b.json(["continuity", "publish", "--handover", old.path], { status: 10 }).error.code,
    "handover_superseded",
  );
  assert.is(b.json("continuity publish --handover nothing", { status: 12 }).error.code, "handover_missing");
});

test("leave says what did not travel, and an offline publication goes with the next sync", () => {
  const [world, a, b] = team("laptop", "desktop");
  a.commit({ "src/a.ts": "1" });
  a.write("notes.txt", "unsaved");
  renameSync(world.remote.dir, `${world.remote.dir}.away`);
  const offline = a.run("leave", { input: body("On the train.") });
  assert.is(offline.status, 10);
  for (
    const words of ["Could not reach origin", "It is pending", "1 unpushed commit", "1 uncommitted file (notes.txt)"]
  ) {
    assert.match(offline.stdout, words);
  }
  const status = a.json("continuity status");
  assert.equal([status.store.sync, status.last_sync.outcome], ["never_synced", "unreachable"]);
  assert.match(a.run("arrive").stdout, "Going on with the local store");

  renameSync(`${world.remote.dir}.away`, world.remote.dir);
  assert.equal([sync(a).published, sync(a).action, a.json("continuity status").store.sync], [1, "none", "in_sync"]);
  const blocked = b.run("arrive");
  assert.is(blocked.status, 10);
  assert.match(blocked.stdout, /push it or run majordomus leave --carry.* \[head_missing\]/);
  publish(a, "More.");
  assert.is(a.json("continuity status").store.sync, "pending");
});

test("with no trust list or remote, the journey works and warns", () => {
  const world = new World();
  const [a, b] = [world.clone("laptop"), world.clone("desktop")];
  leave(a, "Anyone could have said this.");
  assert.equal(codes(b.json("arrive").plan.warnings), ["origin_undeclared"]);
  b.git("remote", "remove", "origin");
  assert.equal([sync(b).action, sync(b).store.sync], ["no_remote", "no_remote"]);
});

test("a fresh clone on the same device is offered that device's own work, and so is the clone it came from", () => {
  const [world, a] = team("laptop");
  const first = leave(a, "In the first clone.");
  const second = a.at(world.clone("second").dir);
  assert.equal(second.json("arrive").plan.record.this_device, true);
  const next = leave(second, "In the second clone.");
  assert.equal([storedRecord(second, next).parent, a.json("arrive").position.record], [first, next]);
});

test("a completed task is offered to nobody, and the checkout that began it is told", () => {
  const [, a, b] = team("laptop", "desktop");
  a.json(["start", "Round VAT"]);
  leave(a, "Half done.");
  b.json("arrive");
  b.json(["start", "Round VAT"]);
  b.json("finish --outcome completed");
  const last = leave(b, "All done.");
  const arrived = a.json("arrive");
  assert.is(arrived.plan.status, "nothing_to_resume");
  assert.match(arrived.briefing, /is done.*desktop/);
  assert.not.match(arrived.briefing, "Write its tests.");
  plan(a, "ready", "--record", last);
  assert.is(storedRecord(b, leave(b, "Something else.")).task, undefined);
});

test("finishing with no new handover publishes nothing, and says that others are still offered the task", () => {
  const [, a] = team("laptop");
  a.json(["start", "Round VAT"]);
  leave(a, "Nearly done.");
  assert.equal(a.json("continuity publish").notices, []);
  a.json("finish --outcome completed");
  const { written, notices } = a.json("continuity publish");
  assert.is(written, false);
  assert.match(notices[0], "still offered");
});

test("the oldest decisions are shed to fit, with a notice", () => {
  const [, a] = team("laptop");
  const entry = (at) => `## 2026-11-02 — Choice ${at}\nTask: none\nWhy: ${"\"é\" ".repeat(1200)}\n`;
  a.json("handover", { input: body() });
  a.write(DECISIONS, Array.from({ length: 40 }, (_, at) => entry(at)).join("\n"));
  const { record, notices } = a.json("continuity publish");
  const { decisions } = storedRecord(a, record.id);
  assert.ok(decisions.length > 20 && decisions.length < 32);
  assert.match(decisions.at(-1).title, "Choice 39");
  assert.match(notices.join(), `oldest ${40 - decisions.length} decisions`);
  assert.ok(a.json("continuity verify").ok);
});

test("OpenSSL, and an independent verifier where there is one, accept what we publish", () => {
  const [, a] = team("laptop");
  a.json(["start", "Předávka 日本語 🙂", "--scope", "src"]);
  a.write("src/pages/home/index.tsx", "");
  publish(a, "Quotes \" and \\ and \u2028.");
  publish(a, "A second.");
  assert.is(held(a).length, 2);
  for (const id of held(a)) {
    const stored = JSON.parse(a.git("show", `${STORE}:records/${id}.json`));
    assert.equal([stored.id, isSealed(stored)], [id, true]);
  }
  if (!hasShared) return;
  const { json } = a.exec(["node", sharedPath("tools", "baseline-verify.mjs"), a.dir]);
  assert.equal(json, { records: 2, refused: 0 });
});

test.run();
