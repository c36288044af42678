import { test } from "uvu";
import * as assert from "uvu/assert";
import { codes, leave, merge, plan, storedRecord, sync, team } from "../support/journey.ts";

const relation = ({ source, blockers, warnings }) => [source.relation, ...codes([...blockers, ...warnings])];

test("each relation of this checkout's source to the record's", () => {
  const [, a, b] = team("laptop", "desktop");
  a.git("switch", "-qc", "fix/vat");
  const start = a.git("rev-parse", "HEAD");
  a.commit({ "src/vat.ts": "1" });
  const take = `majordomus arrive --take --record ${leave(a, "On a branch.").slice(0, 12)}`;
  merge(a);
  sync(b);

  const missing = plan(b, "requires_source_update");
  assert.equal(relation(missing), ["head_missing", "head_missing"]);
  assert.equal(missing.actions, [take]);
  assert.is(b.json("continuity resume", { status: 10 }).resumed, false);
  b.git("fetch", "-q");
  assert.equal(relation(plan(b, "requires_source_update")), ["branch_differs", "branch_differs"]);
  b.git("switch", "-q", "fix/vat");
  assert.equal(relation(plan(b, "ready")), ["exact"]);
  b.commit({ "src/more.ts": "2" });
  assert.equal(relation(plan(b, "ready_with_warnings")), ["local_ahead", "local_ahead"]);
  b.git("reset", "-q", "--hard", start);
  const behind = plan(b, "requires_source_update");
  assert.equal([...relation(behind), behind.actions[0]], ["local_behind", "local_behind", take]);
  b.commit({ "src/other.ts": "3" });
  assert.equal(relation(plan(b, "conflict")), ["diverged", "source_diverged"]);
  b.json("init");
  b.git("switch", "-q", "--orphan", "nothing");
  b.git("clean", "-qfd");
  assert.equal(relation(plan(b, "ready_with_warnings")), ["unknown", "source_unknown"]);
});

test("a dirty origin warns, unless the same uncommitted work is here", () => {
  const [, a, b] = team("laptop", "desktop");
  for (const path of ["src/new.ts", "~$report.docx"]) a.write(path, "draft\n");
  const { source } = storedRecord(a, leave(a, "Not committed."));
  assert.equal([source.changed, source.changed_total], [["src/new.ts"], 2]);
  sync(b);
  assert.equal(relation(plan(b, "ready_with_warnings")), ["exact", "source_incomplete"]);
  b.write("src/new.ts", "draft\n");
  assert.equal(relation(plan(b, "ready_with_warnings")), ["exact", "source_incomplete", "local_dirty"]);
  b.write("~$report.docx", "draft\n");
  b.git("add", "src");
  assert.is(plan(b, "ready").source.same_uncommitted_work, true);
});

test("a new branch that holds only uncommitted work is not taken for a merged one", () => {
  const [, a, b] = team("laptop", "desktop");
  a.git("switch", "-qc", "begun");
  a.write("src/new.ts", "draft\n");
  leave(a, "Not committed.");
  sync(b);
  const begun = plan(b, "requires_source_update");
  assert.equal(relation(begun), ["branch_differs", "branch_differs", "source_incomplete"]);
  assert.match(begun.actions[0], /^majordomus arrive --take --record \w{12}$/);
});

for (const way of ["rebased", "squashed"]) {
  test(`work that was ${way} is recognised, and only its dismissal is advised`, () => {
    const [, a, b] = team("laptop", "desktop");
    a.git("switch", "-qc", "fix/vat");
    a.commit({ "src/vat.ts": "one\n" });
    a.commit({ "src/vat.ts": "one\ntwo\n" });
    merge(a);
    const id = leave(a, "In review.");
    sync(b);
    b.git("fetch", "-q");
    b.commit({ "other.txt": "meanwhile" });
    assert.not.ok(codes(plan(b, "requires_source_update").warnings).includes("source_integrated"));

    if (way === "rebased") b.git("cherry-pick", "main..origin/fix/vat");
    else b.git("merge", "-q", "--squash", "origin/fix/vat");
    b.commit();
    b.commit({ "src/vat.ts": "one\ntwo\nand later\n" });
    b.git("push", "-q", "origin", ":fix/vat");
    const found = plan(b, "requires_source_update");
    assert.equal(relation(found), ["branch_differs", "branch_differs", "source_integrated"]);
    assert.equal(
      [found.standing.state, found.actions],
      ["merged", [`majordomus continuity dismiss ${id.slice(0, 12)}`]],
    );
    b.json(["continuity", "dismiss", id.slice(0, 8)]);
    plan(b, "nothing_to_resume");
    assert.equal(JSON.parse(b.read(".ai/local/state/continuity.json")).offers, []);
    const resumed = b.json(["continuity", "resume", "--record", id, "--accept-source"]);
    assert.equal([resumed.resumed, resumed.plan.blockers], [true, []]);
  });
}

test("a commit that the remote lacks is the other machine's to send, and is taken once it has", () => {
  const [, a, b] = team("laptop", "desktop");
  a.commit({ "src/vat.ts": "never pushed" });
  leave(a, "Lost with the branch.");
  sync(b);
  const { standing, choices } = plan(b, "requires_source_update");
  assert.equal([standing.code, choices.map((choice) => choice.do)], ["not_sent", ["without_code", "dismiss"]]);
  const { stdout } = b.run("arrive");
  assert.match(stdout, "push it or run majordomus leave --carry");
  assert.match(stdout, /^ +majordomus arrive --record \w{12} --accept-source$/m);
  a.commit({ "src/vat.ts": "pushed with more" });
  a.git("push", "-q");
  sync(b);
  assert.equal(plan(b, "requires_source_update").choices.map((choice) => choice.do), ["take"]);
});

test.run();
