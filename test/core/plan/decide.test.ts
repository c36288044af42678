// The verdict on one record, from facts alone.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodeRecord } from "../../../src/core/codec/decode.ts";
import { decidePlan } from "../../../src/core/plan/decide.ts";
import { assertPlanShape } from "../../support/plan-shape.ts";
import { COMMIT, NOW, standpointOf, stored, trustList } from "../../support/standpoint.ts";

const STALE_MINUTES = 4000;

const RESUME = "majordomus arrive --record r";
const STANDING = { state: "waiting", code: "here", choices: [{ do: "resume", command: RESUME }] };

const root = stored("root");
const rival = stored("rival", { after: root });
const next = (key) => stored("next", { key, after: stored("r", { after: root }) });

/**
 * The plan for the record `r`, which continues `root`, in a clean checkout at its commit. Each option changes a part:
 * `record` the record, `others` the rest of the store, and `here` the checkout's source.
 */
function planFor({ record, others = [], at, trust, passedOver, here, ...facts }) {
  const chosen = stored("r", { after: root, ...record });
  const plan = decidePlan({
    stored: decodeRecord(chosen),
    standpoint: standpointOf([root, chosen, ...others], { at: at === "r" ? chosen : at, trust, passedOver }),
    source: {
      branch: "main",
      head: COMMIT,
      dirty: false,
      ancestry: "same",
      integrated: false,
      isUnpushed: false,
      ...here,
    },
    standing: STANDING,
    isNamed: false,
    acceptsSource: false,
    hasActiveTask: false,
    staleMinutes: STALE_MINUTES,
    now: NOW,
    ...facts,
  });
  assertPlanShape(plan);
  return plan;
}

const codes = (items) => items.map(({ code }) => code).join(" ");

/** A row is a name, the facts, and the codes of the plan's blockers and warnings. Its actions are the standing's. */
function verdicts(status, rows) {
  for (const [name, facts, { blockers = "", warnings = "" } = {}] of rows) {
    test(`${status}: ${name}`, () => {
      const plan = planFor(facts);
      assert.equal(
        [plan.status, codes(plan.blockers), codes(plan.warnings), plan.actions],
        [status, blockers, warnings, [RESUME]],
      );
    });
  }
}

const dirty = { source: { working_tree: "dirty", changed: ["a.ts"], changed_total: 1, fingerprint: "f1" } };
const onTopic = { source: { branch: "topic" } };

verdicts("ready", [
  ["a trusted record at this commit", {}],
  ["one that continues where the checkout stands", { at: root }],
  ["one of another line than the checkout's", { others: [stored("apart")], at: stored("apart") }],
  ["any signer when every key is trusted", { record: { key: "stranger" }, trust: trustList({ everyKey: true }) }],
  ["the same uncommitted work on both sides", { record: dirty, here: { dirty: true, fingerprint: "f1" } }],
  ["carried code that has been taken", { record: dirty, here: { dirty: true, carried: "here" } }],
  ["a record from a detached HEAD, on any branch", { record: { source: { branch: undefined } } }],
  ["a minute short of stale", { record: { age: STALE_MINUTES - 1 } }],
  ["a clock an hour ahead", { record: { age: -60 } }],
  ["an episode that was open an hour ago", { record: { episode: "open", age: 60 } }],
  ["this device's own open episode", { record: { episode: "open", key: "own" } }],
  ["a stranger's fork", { others: [stored("rival", { after: root, key: "stranger" })] }],
  ["a stranger's continuation", { others: [next("stranger")] }],
  ["a retired key's continuation, whatever a newer list says", { others: [next("retired")], newerListOn: "origin" }],
  ["a fork that this clone has passed over", { others: [rival], passedOver: ["rival"] }],
]);

const warns = (warnings) => ({ warnings });

verdicts("ready_with_warnings", [
  ["no trust list", { trust: trustList({ declared: false }) }, warns("origin_undeclared")],
  ["HEAD has moved on", { here: { ancestry: "ancestor" } }, warns("local_ahead")],
  ["no commit to compare", { here: { ancestry: "no_commit" } }, warns("source_unknown")],
  ["a shallow history", { here: { ancestry: "cut" } }, warns("source_unknown")],
  ["uncommitted work there", { record: dirty }, warns("source_incomplete")],
  ["uncommitted work here", { here: { dirty: true } }, warns("local_dirty")],
  [
    "other uncommitted work on each side",
    { record: dirty, here: { dirty: true, fingerprint: "f2" } },
    warns("source_incomplete local_dirty"),
  ],
  ["carried code that waits", { record: dirty, here: { carried: "waiting" } }, warns("code_waiting")],
  ["stale to the minute", { record: { age: STALE_MINUTES } }, warns("record_stale")],
  ["a clock over an hour ahead", { record: { age: -61 } }, warns("clock_ahead")],
  ["an episode open within the hour", { record: { episode: "open", age: 59 } }, warns("origin_may_be_active")],
  ["the checkout stands on it", { at: "r" }, warns("already_resumed")],
  ["the checkout stands past it", { others: [next("own")], at: next("own") }, warns("already_resumed")],
  ["the work went on", { others: [next("mine")] }, warns("record_continued")],
  [
    "the work went on under a key that a newer list may hold",
    { others: [next("stranger")], newerListOn: "upstream" },
    warns("continued_by_unlisted"),
  ],
  ["a parent that the store lacks", { record: { after: stored("lost") } }, warns("lineage_incomplete")],
  [
    "a fork, with the record named",
    { others: [rival], at: rival, isNamed: true },
    warns("line_diverged would_diverge"),
  ],
  [
    "this checkout's side was passed over",
    { others: [rival], at: rival, passedOver: ["rival"] },
    warns("would_diverge"),
  ],
  [
    "a diverged source that is accepted",
    { here: { ancestry: "neither" }, acceptsSource: true },
    warns("source_diverged"),
  ],
]);

const [behind, missing, elsewhere] = ["local_behind", "head_missing", "branch_differs"].map((blockers) => ({
  blockers,
}));

verdicts("requires_source_update", [
  ["HEAD is behind", { here: { ancestry: "descendant" } }, behind],
  ["the commit is not here", { here: { ancestry: "missing" } }, missing],
  ["it was never pushed", { here: { ancestry: "missing", isUnpushed: true } }, missing],
  ["its commit is not here, and it is on another branch", { record: onTopic, here: { ancestry: "missing" } }, missing],
  ["another branch", { record: onTopic }, elsewhere],
  ["a detached HEAD here", { here: { branch: undefined } }, elsewhere],
  [
    "a branch that was merged and deleted",
    { record: onTopic, here: { ancestry: "ancestor", integrated: true } },
    { ...elsewhere, warnings: "source_integrated" },
  ],
]);

verdicts("conflict", [
  ["the commits have diverged", { here: { ancestry: "neither" } }, { blockers: "source_diverged" }],
  [
    "the commit was rebased into HEAD",
    { here: { ancestry: "neither", integrated: true } },
    { blockers: "source_diverged", warnings: "source_integrated" },
  ],
  ["the line has two heads", { others: [rival] }, { blockers: "line_diverged" }],
  ["the checkout stands on the other", { others: [rival], at: rival }, { blockers: "line_diverged would_diverge" }],
  [
    "a fork outranks a source to update",
    { others: [rival], here: { ancestry: "descendant" } },
    { blockers: "line_diverged local_behind" },
  ],
  ["accepting the source settles no fork", { others: [rival], acceptsSource: true }, { blockers: "line_diverged" }],
]);

const untrusted = { blockers: "origin_untrusted" };
const byStranger = { record: { key: "stranger" } };

verdicts("refused", [
  ["a key that the list lacks", byStranger, untrusted],
  [
    "whatever else is wrong or allowed",
    { ...byStranger, here: { ancestry: "missing", dirty: true }, isNamed: true, acceptsSource: true },
    untrusted,
  ],
  ["a newer list may hold the key", { ...byStranger, newerListOn: "origin" }, untrusted],
  ["a retired key that is still listed", { record: { key: "retired" }, newerListOn: "origin" }, untrusted],
  ["this device's own retired key", { record: { key: "retired" }, trust: trustList({ ownKey: "retired" }) }, untrusted],
]);

const task = { id: "t-1", title: "Sum rows", scope: ["src", "my docs"], profile: "feature" };
const talkative = {
  task,
  handover: { issue: "issue-41", milestone: "autumn", head: "d".repeat(40) },
  decisions: [{ title: "Use cents", text: "Why: Floats drift.\nLeft-out: 3 older\n" }],
};

test("a plan carries the record's words, and a refusal none of them", () => {
  const plan = planFor({ record: talkative, at: root });
  assert.equal([plan.objective, plan.current_state, plan.next_action], ["Import.", "Rows parse.", "Sum them."]);
  assert.equal([plan.task, plan.milestone, plan.record.issue], [task, "autumn", "issue-41"]);
  assert.equal([plan.decisions, plan.decisions_left_out, plan.written_on], [["Use cents"], 3, "d".repeat(40)]);
  assert.equal([plan.lineage, plan.source.relation], ["newer", "exact"]);
  const refusal = planFor({ record: { ...talkative, key: "stranger" } });
  assert.not.match(JSON.stringify(refusal), /Import|Rows parse|Sum |autumn|issue-41|cents/);
  assert.equal([refusal.restores, refusal.recomputes], [[], []]);
});

test("starting the record's task is advised only when it is unfinished and none is active", () => {
  for (
    const [change, hasActiveTask, advice] of [
      [{}, false, ["majordomus start 'Sum rows' --scope='src,my docs' --profile=feature"]],
      [{ title: "--force\nit", scope: undefined }, false, ["majordomus start --profile=feature -- '--force it'"]],
      [{}, true, []],
      [{ outcome: "completed" }, false, []],
      [{ title: " " }, false, []],
    ]
  ) assert.equal(planFor({ record: { task: { ...task, ...change } }, hasActiveTask }).actions, [RESUME, ...advice]);
});

test.run();
