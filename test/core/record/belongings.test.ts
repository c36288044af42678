// Which task and decisions go into a new record.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { decodeRecord } from "../../../src/core/codec/decode.ts";
import { taskAndDecisions } from "../../../src/core/record/compose.ts";
import { stored } from "../../support/standpoint.ts";

const decision = (title, text = "Task: none\n") => ({ title, text });
const theirs = { id: "t-theirs", title: "Import", scope: ["src"] };
const parent = { task: theirs, decisions: [decision("inherited")] };
const finished = { ...parent, task: { ...theirs, outcome: "completed" } };
const log = [decision("new")];

// What the checkout has, the task that is carried, and the titles of the decisions in order.
const ROWS = {
  "a first record carries the log": [{ log }, undefined, "new"],
  "with no task here, the parent's goes on": [{ log, parent }, theirs, "inherited new"],
  "a task of the same title keeps the parent's id and scope": [
    { log, parent, task: { id: "t-ours", title: "Import", outcome: "partial" } },
    { ...theirs, outcome: "partial" },
    "inherited new",
  ],
  "another task starts afresh": [
    { log, parent, task: { id: "t-ours", title: "Export" } },
    { id: "t-ours", title: "Export" },
    "new",
  ],
  "a completed task is not inherited": [{ log, parent: finished }, undefined, "new"],
  "another task's decisions stay behind, as do those that a resume brought": [
    { log: [decision("other", "Task: t-old\n"), decision("brought", "Carried: from desktop\n"), ...log] },
    undefined,
    "new",
  ],
  "one that an earlier record had no room for keeps its age": [
    { log: [decision("shed"), ...log], lastPublished: "shed", parent },
    theirs,
    "shed inherited new",
  ],
};

for (const [name, [facts, ...expected]] of Object.entries(ROWS)) {
  test(name, () => {
    const { task, decisions } = taskAndDecisions(facts);
    assert.equal([task, decisions.map(({ title }) => title).join(" ")], expected);
  });
}

test("a decision that was mended in the log replaces the parent's copy", () => {
  const mended = decision("inherited", "Why: Better put.\n");
  const { decisions, fresh } = taskAndDecisions({ log: [mended, ...log], parent });
  assert.equal([decisions, fresh], [[mended, ...log], log]);
});

test("the parent's count of decisions left out is passed on, and its mark is not", () => {
  const marked = decodeRecord({
    record: { ...stored("parent").record, decisions: [decision("inherited", "Why: So.\nLeft-out: 4 older\n")] },
  }).record;
  const { decisions, elsewhere } = taskAndDecisions({ log: [], parent: marked });
  assert.equal([decisions, elsewhere], [[decision("inherited", "Why: So.\n")], 4]);
});

test.run();
