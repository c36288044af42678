// Which pieces of work a clone's branches and records make up.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decidePieces } from "../../src/features/status/pieces.ts";

const at = (hour) => `2026-05-04T${hour}:00:00Z`;
const record = (id, hour, more = {}) => ({
  record: id,
  device: "desktop",
  branch: "vat",
  published_at: at(hour),
  next: id,
  ...more,
});
const local = (position, more = {}) => (
  { key: "vat", branch: "vat", at: at(12), next: "local", position: position && { record: position }, ...more }
);
const reached = (more = {}) => record("a", 11, { is_reached: true, ...more });
const continued = reached({ stage: "continued", later: { record: "b" } });

/** The branches, the records that they stand on, those that wait, and the next step of each piece. */
const CASES = {
  "words that were only saved": [[local()], [], [], ["local"]],
  "a record that a branch stands on": [[local("a")], [reached()], [], ["local"]],
  "two branches on one record": [[local("a"), local("a", { key: "copy" })], [reached()], [], ["local"]],
  "a continuation, by a slow clock": [[local("a")], [continued], [record("b", 10)], ["b"]],
  "a continuation under a new name": [
    [local("a", { isUnpublished: true })],
    [continued],
    [record("b", 13, { branch: "tax" })],
    ["b"],
  ],
  "a teammate's continuation": [[local("a")], [continued], [], []],
  "a handover written since that": [[local("a", { isUnpublished: true })], [continued], [], ["local"]],
  "an autosave that was replaced": [[local("gone")], [], [record("b", 13)], ["b"]],
  "an autosave whose work ended": [[local("gone")], [], [], []],
  "a fork with the side that is here": [[local("a")], [reached({ rivals: ["b"] })], [record("b", 13)], ["b"]],
  "a fork of two other devices": [
    [],
    [],
    [record("b", 13, { rivals: ["c"] }), record("c", 14, { rivals: ["b"] })],
    ["c"],
  ],
  "unrelated work on one branch": [[local("a")], [reached()], [record("b", 13)], ["b", "local"]],
  "a session after an ending elsewhere": [
    [local("a", { hasNews: true })],
    [reached({ stage: "done", later: { record: "b" } })],
    [],
    [],
  ],
  "a session after an ending here": [[local("a", { hasNews: true })], [reached({ stage: "done" })], [], ["local"]],
  "a merged branch": [[local("a")], [reached({ stage: "merged" })], [], []],
};

for (const [name, [branches, standing, waiting, expected]] of Object.entries(CASES)) {
  test(name, () => {
    const saved = new Map([...standing, ...waiting].map((work) => [work.record, work]));
    assert.equal(decidePieces(branches, saved, waiting).map(({ words }) => words.next), expected);
  });
}

test.run();
