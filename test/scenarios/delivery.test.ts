// What a saved note's reply says of its sending, and when an arrival warns that its origin may still be at work.
import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { holds, hook, inside } from "../support/episodes.ts";
import { codes, held } from "../support/journey.ts";
import { devices } from "../support/private.ts";
import { withMcp } from "../support/server.ts";
import { settled } from "../support/watcher.ts";
import { body } from "../support/world.ts";

const closed = ({ remote }) => remote.git("for-each-ref", "--format=%(refname:lstrip=3)", "refs/majordomus/closed/");

function warnsOfWork(machine, options = {}) {
  machine.json("sync");
  return codes(machine.json("continuity plan", options).warnings).includes("origin_may_be_active");
}

test("each tool says in its text and in its structured content whether its note was sent", () => {
  const [, laptop] = devices(2, "laptop", "desktop");
  return withMcp(laptop, async ({ call }) => {
    for (const [name, input] of [["handover", { body: body() }], ["checkpoint", { body: "Half." }]]) {
      const { content, structuredContent: { delivery } } = await call(name, input);
      assert.is(delivery.state, "not_sent");
      holds(content[0].text, "saved, and not sent", delivery.message);
    }
    laptop.write("half.txt", "1");
    const { content, structuredContent: left } = await call("leave", { body: body("More.") });
    assert.is(left.sent, true);
    holds(left.did_not_travel.join(), "half.txt");
    holds(content[0].text, "1 sent", ...left.did_not_travel);
  });
});

test("handover prints only its path, and says on standard error that automatic sync is sending it, if it can", () => {
  const [world, laptop] = devices(2, "laptop", "desktop");
  laptop.git("config", "majordomus.autoSync", "true");
  const { stdout, stderr } = laptop.run("handover", { input: body() });
  assert.ok(existsSync(laptop.path(stdout.trim())));
  holds(stderr, "automatic sync is sending it");
  settled(laptop);
  assert.ok(world.remote.git("for-each-ref", "refs/majordomus"));
  assert.is(laptop.json("handover", { input: body(`See ${laptop.home}/notes.`) }).delivery.state, "not_sent");
  laptop.git("remote", "remove", "origin");
  holds(laptop.json("handover", { input: body("More.") }).delivery.message, "not sent", "no remote");
});

test("a leave inside an open session gives no warning, and a publication does", () => {
  const [, laptop, desktop] = devices(2, "laptop", "desktop");
  hook(laptop, "start", "a");
  laptop.json("leave", inside("a", body()));
  assert.not(warnsOfWork(desktop));
  laptop.json("handover", inside("a", body("More.")));
  for (const line of ["continuity publish", "sync"]) laptop.json(line, inside("a"));
  assert.ok(warnsOfWork(desktop));
});

test("a session that closes with nothing more to send takes the warning back, and adds no record", () => {
  const [world, laptop, desktop] = devices(2, "laptop", "desktop");
  const session = (name) => {
    hook(laptop, "start", name);
    laptop.json("handover", inside(name, body(name)));
    laptop.json("continuity auto-sync --occasion handover");
    laptop.json("continuity auto-sync --occasion end");
    assert.ok(warnsOfWork(desktop, { now: laptop.clock?.() }));
    hook(laptop, "end", name, "logout");
    laptop.json("continuity auto-sync --occasion end");
    assert.not(warnsOfWork(desktop, { now: laptop.clock?.() }));
    return closed(world);
  };
  const first = session("a");
  assert.equal(held(world.remote), [first]);
  laptop.clock = () => new Date(Date.now() + 2 * 3_600_000);
  const second = session("b");
  assert.equal(held(world.remote), [first, second].sort());
});

test.run();
