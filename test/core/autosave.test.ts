import { test } from "uvu";
import * as assert from "uvu/assert";
import { decideSave } from "../../src/core/autosave/decide.ts";
import { endedCode, withUnseenCode } from "../../src/core/carry/lifetime.ts";
import { Graph } from "../../src/core/lineage/graph.ts";
import { spentSaves } from "../../src/core/lineage/saves.ts";
import { nameLinesBySeries } from "../../src/core/lineage/series.ts";
import { trustList } from "../support/standpoint.ts";

const SENT = { head: "h1", edits: "e1", unpushed: 0 };
const position = { via: "published", here: SENT, head: "h1", fingerprint: "f1" };
const CLEAN = { edits: undefined, fingerprint: undefined };

const VERDICTS = [
  ["nothing has changed", {}, {}, "nothing_new"],
  ["an edit", { edits: "e2" }, {}, "save"],
  ["new words", {}, { hasNewWords: true }, "save"],
  ["a push", {}, { position: { ...position, here: { ...SENT, unpushed: 2 } } }, "save"],
  [
    "a push of what was taken",
    {},
    { position: { ...position, via: "resumed", here: { ...SENT, unpushed: 2 } } },
    "nothing_new",
  ],
  [
    "catching up with what was resumed",
    {},
    { position: { ...position, via: "resumed", here: { head: "h0" } } },
    "nothing_new",
  ],
  ["a position from before marks", { fingerprint: "f2" }, { position: { ...position, here: undefined } }, "save"],
  ["an edit after the work moved on", { edits: "e2" }, { hasMovedOn: true }, "save"],
  ["the same, where code is not sent", { edits: "e2", unpushed: undefined }, { hasMovedOn: true }, "kept_local"],
  ["a pull after the work moved on", { head: "h2" }, { hasMovedOn: true }, "kept_local"],
  ["a stash after the work moved on", CLEAN, { hasMovedOn: true }, "kept_local"],
  ["words after the work moved on", {}, { hasMovedOn: true, hasNewWords: true }, "kept_local"],
  ["the merge after the end", { ...CLEAN, head: "h2" }, { hasEnded: true }, "nothing_new"],
  ["an unpushed commit after the end", { ...CLEAN, head: "h2", unpushed: 1 }, { hasEnded: true }, "save"],
  ["an edit after the end", { edits: "e2" }, { hasEnded: true }, "save"],
  ["a clean branch with no work", CLEAN, { position: undefined }, "nothing_new"],
  ["edits from before the session", {}, { position: undefined }, "save"],
  ["the same, where work waits", {}, { position: undefined, isAwaited: true }, "nothing_new"],
  ["a question where work waits", CLEAN, { position: undefined, isAwaited: true, hasNewWords: true }, "kept_local"],
  ["edits where work waits", {}, { position: undefined, isAwaited: true, hasWorked: true }, "save"],
];

for (const [what, now, facts, verdict] of VERDICTS) {
  test(`${what}: ${verdict}`, () => {
    assert.is(decideSave({ position, ...facts, now: { ...SENT, fingerprint: "f1", ...now } }), verdict);
  });
}

const none = new Set();
const trust = trustList({ ownKey: "me", declared: false, mine: none, allowed: none, retired: none });
const serial = (counter, series = "a") => series.repeat(24) + String(counter).padStart(8, "0");

function save(id, counter, more = {}) {
  const continuesCode = [serial(counter - 1)];
  return { id, line: id, key: "me", isSave: true, serial: serial(counter), code: {}, head: id, continuesCode, ...more };
}

function graphOf(...all) {
  const records = new Map(all.map((record) => [record.id, record]));
  nameLinesBySeries(records);
  return new Graph(records);
}

const spent = (graph, delivered?) => [...spentSaves(graph, trust, graph.records.keys(), delivered)].sort();

test("saves follow each other by their counters, over any gap, and only those of one signer", () => {
  const graph = graphOf(save("s9", 9), save("s2", 2), save("forged", 20, { key: "other" }));
  assert.equal([...graph.records.values()].map((record) => graph.parentOf(record)?.id), ["s2", undefined, undefined]);
  assert.equal([...endedCode(graph, trust)], ["s2"]);
  assert.equal(spent(graph), ["s2"]);
});

test("a save is spent only once the next has arrived with its code, and not while it is a backup", () => {
  const graph = graphOf(save("s1", 1), save("s2", 2));
  const [all, onlyFirst] = [() => true, (id) => id === "s1"];
  assert.equal(spent(graph, { record: all, code: onlyFirst }), []);
  assert.not(spent(graph, { record: onlyFirst, code: all }).includes("s1"));
  const named = save("s2", 2, { backups: ["s1"] });
  assert.equal(spent(graphOf(save("s1", 1), named)), []);
  assert.equal(spent(graphOf(save("s1", 1), named, save("s3", 3))), ["s1", "s2"]);
});

test("a save hands on the code that the one before it continued, in a list that does not grow", () => {
  const graph = graphOf(save("s2", 2, { continuesCode: ["taken", serial(7, "b"), serial(1)] }));
  const names = withUnseenCode(graph, graph.records.get("s2"), ["s2"], new Set(["s2"]));
  assert.equal(names, ["taken", serial(7, "b"), serial(2)]);
});

test.run();
