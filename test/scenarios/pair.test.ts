import { test } from "uvu";
import * as assert from "uvu/assert";
import { briefed, holds, lacks } from "../support/episodes.ts";
import { codes, leave, MESH, meshOf, plan, sync } from "../support/journey.ts";
import { World } from "../support/world.ts";

const world = new World();
const [a, b] = ["laptop", "desktop"].map((name) => world.clone(name));
a.json("continuity device --label laptop");
const { code, public_key: key } = a.json("pair");
const outside = b.at(b.home);

test("a code that is mistyped or one's own pairs nothing, and is not repeated", () => {
  const own = outside.json("pair").code;
  for (const [given, said] of [[own, "own code"], [code.slice(0, -1), "mistyped"], [key, "a key, not"]]) {
    const { status, stderr } = outside.run(["pair", given]);
    assert.is(status, 2);
    holds(stderr, said, "other machine");
    lacks(stderr, given);
  }
  assert.equal(outside.json("pair --list").pairs, []);
});

test("a device with no label is removed by the name that it is shown under", () => {
  const [, name] = /Paired with ([a-z]+-[a-z]+):/.exec(a.run(["pair", outside.json("pair").code]).stdout);
  holds(a.run("pair --list").stdout, name);
  holds(a.run(["pair", "--remove", name]).stdout, `${name} is no longer paired`);
});

test("a pair made anywhere outranks a stranger, with nothing to commit", () => {
  const record = leave(a, "From the laptop.");
  const strange = leave(world.clone("stranger"), "From a stranger.");
  const { paired, changed } = outside.json(["pair", code.slice(0, 30).toUpperCase(), code.slice(30)]);
  assert.equal([paired.label, paired.public_key, changed], ["laptop", key, true]);
  assert.is(b.json(["pair", code]).changed, false);
  assert.equal(sync(b).resumable.map(({ id, trust }) => [id, trust]), [[record, "trusted"], [strange, "undeclared"]]);
  assert.is(plan(b, "ready").record.id, record);
  assert.is(b.git("status", "--porcelain"), "");
});

test("beside a team's list, plans, briefings and lists trust the pair, and verify does not", () => {
  b.commit({ [MESH]: meshOf(b.json("pair").public_key) });
  b.git("push", "-q");
  holds(b.json("arrive").briefing, "signer trusted", "From the laptop.");
  const signer = b.json("continuity trust list").keys.find(({ public_key }) => public_key === key);
  assert.equal([signer.trust, signer.paired, signer.unmerged], ["trusted", true, false]);
  assert.is(b.json("continuity verify", { status: 10 }).untrusted, 2);
});

test("removing the pair withholds what came by it", () => {
  assert.is(outside.json("pair --remove desktop", { status: 12 }).error.code, "pair_unknown");
  assert.is(outside.json("pair --remove Laptop").removed.public_key, key);
  lacks(briefed(b, "unpaired"), "From the laptop.");
  b.json(["pair", code]);
  holds(briefed(b, "paired"), "From the laptop.");
});

test("a retirement on the default branch outranks the pair", () => {
  const record = leave(a, "After it was lost.");
  sync(b);
  b.commit({ ".ai/repo/continuity.yaml": `retired:\n  "${key}": []\n` });
  b.git("push", "-q");
  assert.equal(codes(plan(b, "refused", "--record", record).blockers), ["origin_untrusted"]);
  lacks(briefed(b, "retired"), "From the laptop.", "laptop\" on");
  holds(b.run(["pair", code]).stdout, "has retired its key");
  assert.is(outside.json(["pair", "--remove", key.slice(0, 8)]).removed.label, "laptop");
});

test.run();
