// The plans that are about no one record.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { severalRecords, unknownRecord } from "../../../src/core/plan/decide.ts";
import { viewOf } from "../../../src/core/record/view.ts";
import { assertPlanShape } from "../../support/plan-shape.ts";
import { byId, NOW, stored, trustList } from "../../support/standpoint.ts";

const root = stored("root");
const [left, right] = ["left", "right"].map((id) => stored(id, { after: root }));
const resume = (id) => ({ do: "resume", says: "Go on with it", command: `majordomus arrive --record ${id}` });
const standingOf = ({ id }) => ({ record: id, state: "waiting", choices: [resume(id)] });
const planAmong = (records, areOffers, standings = records.map(standingOf)) =>
  severalRecords([...byId(records).values()], (record) => viewOf(record, trustList(), NOW), standings, areOffers);

for (
  const [name, records, areOffers, status, code] of [
    ["two trusted heads of one line", [left, right], true, "conflict", "line_diverged"],
    ["heads of two lines", [left, stored("apart")], true, "choose_record", "several_resumable"],
    [
      "a fork by a stranger",
      [left, stored("x", { after: root, key: "x" })],
      true,
      "choose_record",
      "several_resumable",
    ],
    ["two records that a prefix matches", [left, right], false, "choose_record", "several_resumable"],
  ]
) {
  test(`${name}: ${status}`, () => {
    const plan = planAmong(records, areOffers);
    assertPlanShape(plan);
    assert.equal([plan.status, plan.blockers.map(({ code }) => code)], [status, [code]]);
    assert.equal(plan.actions, records.map(({ id }) => `majordomus arrive --record ${id}`));
    assert.is(plan.choices[0].says, "left: Go on with it");
  });
}

test("the choices that the sides of a fork share are given once", () => {
  const choices = [resume("left"), resume("right")];
  const standings = [left, right].map(({ id }) => ({ record: id, state: "forked", choices }));
  assert.equal(planAmong([left, right], true, standings).choices, choices);
});

test("an unknown record leaves nothing to resume, and advises a sync", () => {
  const plan = unknownRecord();
  assertPlanShape(plan);
  assert.equal(
    [plan.status, plan.blockers[0].code, plan.actions],
    ["nothing_to_resume", "record_unknown", ["majordomus sync"]],
  );
});

test.run();
