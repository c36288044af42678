import { test } from "uvu";
import * as assert from "uvu/assert";
import { linesFor } from "../../../src/core/lineage/apart.ts";
import { Graph } from "../../../src/core/lineage/graph.ts";
import { findOffers } from "../../../src/core/lineage/offers.ts";
import { chooseCandidate } from "../../../src/core/plan/auto-resume.ts";
import { trustList } from "../../support/standpoint.ts";

const at = (hour) => `2026-03-02T0${hour}:00:00Z`;
const record = (id, key, hour, more = {}) => ({ id, line: id, key, branch: "main", publishedAt: at(hour), ...more });
const after = ({ id, line }) => ({ parent: id, line });

/** The candidate's id and what holds it back. The device `paired` is paired, and `own` is this one. */
function chosen(records, { position, listed = [], unpublishedAt, ...list } = {}) {
  const paired = new Set(["paired"]);
  const trust = trustList({ declared: false, allowed: new Set(), retired: new Set(), mine: paired, paired, ...list });
  const graph = new Graph(new Map(records.map((each) => [each.id, each])));
  const standpoint = {
    graph,
    lines: linesFor(graph, trust, { standsOn: position ? [position.id] : [] }),
    trust,
    branch: "main",
    position: position && { line: position.line, record: position.id },
    standsOn: position ? [position.id] : [],
  };
  const found = chooseCandidate({
    ...standpoint,
    offers: findOffers(standpoint),
    listed: new Set(listed),
    unpublishedAt,
  });
  return found && `${found.record.id} ${found.why ?? "may resume"}`;
}

test("only one's own keys are resumed unasked, and with no pair those that the default branch lists", () => {
  const listing = { declared: true, allowed: new Set(["other"]) };
  const alone = { mine: new Set(), paired: new Set() };
  for (const [key, list, expected] of [
    ["paired", {}, "a may resume"],
    ["paired", listing, "a may resume"],
    ["own", {}, "a may resume"],
    ["other", { ...listing, mine: new Set(["other"]) }, "a may resume"],
    ["other", { ...listing, listed: ["other"] }, undefined],
    ["other", { ...alone, teammates: new Map([["other", "sam"]]) }, undefined],
    ["other", {}, undefined],
    ["other", { ...alone, ...listing, listed: ["other"] }, "a may resume"],
    ["other", alone, "a unvouched"],
    ["other", { ...alone, ...listing }, "a unvouched"],
    ["other", { ...alone, declared: true, everyKey: true }, "a unvouched"],
    ["other", { declared: true, listed: ["other"] }, "a untrusted"],
    ["paired", { retired: new Set(["paired"]) }, undefined],
  ]) assert.is(chosen([record("a", key, 1)], list), expected);
});

test("paired work comes before a stranger's, even one that continues this checkout's", () => {
  const position = record("a", "own", 1);
  const records = [position, record("b", "paired", 2), record("c", "other", 3, after(position))];
  assert.is(chosen(records, { position }), "b may resume");
});

test("what continues this checkout's work is taken, whatever else waits and whatever the clocks say", () => {
  const position = record("a", "own", 5);
  const records = [position, record("b", "paired", 1, after(position)), record("c", "paired", 6)];
  assert.is(chosen(records, { position }), "b may resume");
  assert.is(chosen(records, { position, unpublishedAt: at(0) }), "b own_handover");
});

test("an older line never displaces newer work here, so two machines do not swap theirs", () => {
  const [old, fresh] = [record("a", "paired", 1), record("b", "own", 2)];
  assert.is(chosen([old, fresh], { position: fresh }), undefined);
  assert.is(chosen([old], { unpublishedAt: at(2) }), undefined);
  assert.is(chosen([old], { unpublishedAt: at(0) }), "a may resume");
});

test("a fork or a choice is left to a person", () => {
  const root = record("a", "paired", 1);
  const [ours, theirs] = [record("b", "own", 2, after(root)), record("c", "paired", 3, after(root))];
  assert.is(chosen([root, ours, theirs], { position: ours }), "c several");
  assert.is(chosen([root, record("d", "paired", 2)]), "d several");
});

test("work on another branch opens the briefing only when it is this person's", () => {
  assert.is(chosen([record("a", "other", 1, { branch: "theirs" })], { listed: ["other"] }), undefined);
  assert.ok(chosen([record("a", "paired", 1, { branch: "mine" })]));
});

test.run();
