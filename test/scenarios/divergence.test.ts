import { test } from "uvu";
import * as assert from "uvu/assert";
import {
  codes,
  leave,
  merge,
  MESH,
  meshOf,
  plan,
  publish,
  signer,
  storedRecord,
  sync,
  tamper,
  team,
} from "../support/journey.ts";

test("work continued twice is settled by naming a record, and stays settled everywhere", () => {
  const [, a, b, c] = team("laptop", "desktop", "server");
  leave(a, "The start.");
  b.json("arrive");
  const [onA, onB] = [publish(a, "A went on."), leave(b, "B went on.")];
  assert.equal(sync(a).lines.map(({ relation }) => relation), ["diverged"]);
  assert.equal(codes(plan(a, "conflict").blockers), ["line_diverged", "would_diverge"]);
  assert.is(a.json("continuity resume", { status: 10 }).resumed, false);
  sync(c);
  const third = plan(c, "conflict");
  assert.equal(
    [codes(third.blockers), third.candidates.map(({ id }) => id).sort()],
    [["line_diverged"], [onA, onB].sort()],
  );
  assert.equal(codes(c.json("continuity verify").diagnostics), ["diverged"]);
  c.json("continuity verify --strict", { status: 10 });

  const named = a.json(["continuity", "resume", "--record", onB]);
  assert.equal(codes(named.plan.warnings), ["line_diverged", "would_diverge"]);
  plan(a, "nothing_to_resume");
  const settled = leave(a, "Going on from B.");
  assert.match(storedRecord(a, settled).decisions.at(-1).text, `Passed-over: ${onA}`);
  for (const machine of [b, c]) {
    assert.equal(machine.json("arrive").plan.status, "ready");
    assert.equal(machine.json("continuity status").lines.map(({ state }) => state), ["linear"]);
  }
  assert.is(storedRecord(c, leave(c, "And on.")).decisions.length, 1);
  assert.is(a.json("arrive").plan.status, "ready");
  assert.ok(a.json("continuity verify --strict").ok);
});

test("the side that was passed over can take up the chosen one, or continue its own and be heard again", () => {
  const [, a, b] = team("laptop", "desktop");
  leave(a, "The start.");
  b.json("arrive");
  const onA = publish(a, "A went on.");
  leave(b, "B went on.");
  a.json(["arrive", "--record", onA]);
  leave(a, "A kept its own.");
  sync(b);
  assert.equal(codes(plan(b, "ready_with_warnings").warnings), ["would_diverge"]);
  assert.not.match(b.run("context").stdout, "Write its tests.");
  leave(b, "B insists.");
  sync(a);
  plan(a, "conflict");
});

test("independent lines: this branch's offers decide, then one's own devices', else a choice", () => {
  const [, a, b, c] = team("laptop", "desktop", "server");
  const [onA, onB] = [leave(a, "One thing."), leave(b, "Another.")];
  sync(c);
  const several = plan(c, "choose_record");
  assert.equal([codes(several.blockers), several.candidates.length], [["several_resumable"], 2]);
  assert.is(c.run("arrive").status, 10);
  assert.is(plan(b, "ready").lineage, "independent");
  assert.equal(codes(plan(c, "nothing_to_resume", "--record", "f".repeat(32)).blockers), ["record_unknown"]);

  b.git("switch", "-qc", "side");
  const onSide = leave(b, "On the side.");
  c.git("switch", "-qc", "side");
  sync(c);
  assert.is(plan(c, "ready").record.id, onSide);
  c.git("switch", "-q", "main");
  c.json(["continuity", "trust", "add", a.key, "--mine"]);
  assert.is(c.json("continuity resume").position.record, onA);
  assert.is(c.json(["continuity", "resume", "--record", onB]).position.record, onB);
  assert.equal(c.json("continuity status").resumable.map(({ id }) => id), [onSide]);
});

test("a child whose clock is years behind its parent's still comes after it", async () => {
  const [world, a] = team("laptop");
  const slow = await signer("slow", a);
  a.commit({ [MESH]: meshOf(a.key, slow.key) });
  merge(a);
  const first = leave(a, "Today.");
  const source = { head: a.git("rev-parse", "HEAD") };
  const child = await slow.sign({ after: { id: first, line: first }, at: "2019-01-01T00:00:00Z", source });
  tamper(world.remote, [child.file]);
  const arrived = a.json("arrive");
  assert.equal([arrived.plan.lineage, codes(arrived.plan.warnings)], ["newer", ["record_stale"]]);
  assert.is(a.run("handover --resolve --path").stdout.trim(), arrived.handover);
  assert.match(a.read(arrived.handover), "created_at: 2019-01-01T00:00:00Z");
  assert.equal(a.json("continuity records").records.map(({ id }) => id), [first, child.id]);
  assert.is(storedRecord(a, publish(a, "Today again.")).parent, child.id);
});

test("an open episode, a missing parent and a broken line are each named", async () => {
  const [world, a] = team("laptop");
  a.git("rm", "-q", MESH);
  merge(a);
  const other = await signer("other", a);
  const orphan = await other.sign({ after: { id: "a".repeat(32), line: "b".repeat(32) }, episode: "open" });
  tamper(world.remote, [orphan.file]);
  assert.equal(codes(sync(a).diagnostics), ["dangling_parent"]);
  const warnings = codes(plan(a, "ready_with_warnings").warnings);
  assert.equal(warnings, ["origin_undeclared", "lineage_incomplete", "origin_may_be_active"]);
  tamper(a, [(await other.sign({ after: { id: orphan.id, line: "c".repeat(32) } })).file]);
  assert.ok(codes(a.json("continuity verify", { status: 10 }).diagnostics).includes("broken_lineage"));
});

test.run();
