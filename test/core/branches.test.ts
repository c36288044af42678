// The pure decisions behind work that follows its branch and comes to an end.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { mergeQuestions } from "../../src/core/codec/content.ts";
import { questionEntries, questionsOf } from "../../src/core/codec/entries.ts";
import { deviceName } from "../../src/core/device-name.ts";
import { hasEnded } from "../../src/core/lineage/offers.ts";
import { BOUNDS } from "../../src/core/record/format.ts";
import { nameToday, renamesIn, renamesTo } from "../../src/core/state/branch-renames.ts";
import { byteLength } from "../../src/core/text.ts";

test("a name is followed through renames that came after it was used", () => {
  const row = (at, from, to) =>
    `0 0 A <a@example.com> ${at} +0100\tBranch: renamed refs/heads/${from} to refs/heads/${to}\n`;
  const renames = renamesIn([row(100, "a", "b") + row(200, "b", "c/d"), row(200, "b", "c/d").repeat(2)]);
  assert.equal(renamesTo("c/d", renames).map(({ from }) => from), ["b", "a"]);
  const at = (seconds) => new Date(seconds * 1000).toISOString();
  assert.equal(
    [["a", 50], ["a", 150], ["b", 150], ["b", 250]].map(([name, time]) => nameToday(name, at(time), renames)),
    ["c/d", "a", "c/d", "b"],
  );
});

test("work has ended only where its branch is gone and its commit is known to be merged", () => {
  const [later, earlier] = [false, true].map((beforeRecord) => ({ by: "merge", beforeRecord }));
  const forward = { by: "fast_forward" };
  const cases = [
    [{}, later, false, true],
    [{}, later, true, true],
    [{}, earlier, false, true],
    [{}, earlier, true, false],
    [{ isOnRemote: true }, later, false, false],
    [{ isLocal: true }, later, false, false],
    [{ isLocal: true, wasDeleted: true }, later, false, true],
    [{}, forward, false, false],
    [{ wasDeleted: true }, forward, false, true],
    [{ wasDeleted: true }, forward, true, false],
    [{ wasDeleted: true }, { by: "nothing" }, false, false],
  ];
  for (const [fate, merged, dirty, ended] of cases) {
    assert.is(Boolean(hasEnded({ dirty }, fate, merged)), ended, JSON.stringify([fate, merged, dirty]));
  }
});

test("questions fit the format's bounds, and only an answer to one that travelled is sent", () => {
  const many = Array.from({ length: 300 }, (_, at) => ({
    text: `Question ${at} ${"é".repeat(40)}?`,
    opened: "2026-01-01",
  }));
  const decisions = questionEntries([{ text: "x".repeat(5000) }, ...many], String);
  assert.ok(decisions.every(({ text }) => byteLength(text) <= BOUNDS.decisionText));
  const read = questionsOf({ decisions }).map(({ text }) => text);
  assert.ok(read.length > 100);
  assert.equal(read, many.slice(0, read.length).map(({ text }) => text));
  const answered = (text) => ({ text, resolved: "2026-01-02", answer: "Yes" });
  const merged = mergeQuestions([{ text: "sent" }], [answered("sent"), answered("private"), { text: "new" }]);
  assert.equal(merged.map(({ text, answer }) => [text, answer]), [["sent", "Yes"], ["new", undefined]]);
});

test("only a label that nobody chose is replaced by words", () => {
  assert.match(deviceName("3fa9c1d2"), /^[a-z]+-[a-z]+$/);
  assert.is.not(deviceName("3fa9c1d2"), deviceName("3fa9c1d3"));
  assert.is(deviceName("laptop"), "laptop");
});

test.run();
