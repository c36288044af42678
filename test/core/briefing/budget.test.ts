import { test } from "uvu";
import * as assert from "uvu/assert";
import { fit } from "../../../src/core/briefing/budget.ts";
import { ageOf } from "../../../src/core/briefing/freshness.ts";
import { DEFAULT_POLICY } from "../../../src/core/settings/defaults.ts";
import { fc, holds } from "../../support/property.ts";

const line = fc.tuple(fc.constantFrom("a", "é", "\u001b", "😀", "b\n", "c:"), fc.nat(150)).map(([unit, n]) =>
  unit.repeat(n)
);
const block = fc.record({
  lines: fc.array(line, { minLength: 1, maxLength: 12 }),
  whole: fc.constantFrom(true, undefined),
});

test("any blocks fit any budget, are shed from the bottom, and are named when shed", () => {
  const budgets = fc.record({
    lines: fc.integer({ min: 1, max: 80 }),
    characters: fc.integer({ min: 400, max: 8000 }),
  });
  const property = fc.property(fc.array(block, { maxLength: 8 }), budgets, (given, budget) => {
    const blocks = given.map((block, at) => ({ ...block, name: `part ${at}`, lines: [`<${at}>`, ...block.lines] }));
    const { text, omitted } = fit(blocks, ["The end."], budget, "Ask.");
    assert.ok(text.split("\n").length <= budget.lines && text.length <= budget.characters);
    assert.ok(text.isWellFormed() && !text.includes("\u001b"));
    const shed = blocks.slice(blocks.length - omitted.length);
    assert.equal(omitted.map((name) => name.replace("the rest of ", "")), shed.map(({ name }) => name));
    for (const [at, { name, whole }] of blocks.entries()) {
      assert.is(text.includes(`<${at}>`), !omitted.includes(name));
      if (whole) assert.not(omitted.includes(`the rest of ${name}`));
    }
    for (const name of omitted) assert.ok(text.includes(name));
  });
  holds(property);
});

test("freshness changes at its thresholds", () => {
  const now = new Date("2026-11-09T12:00:00Z");
  const at = (minutes) =>
    ageOf(new Date(now.getTime() - minutes * 60_000).toISOString(), now, DEFAULT_POLICY).freshness;
  assert.equal([-61, -60, 719, 720, 5759, 5760].map(at), ["invalid", "fresh", "fresh", "aging", "aging", "stale"]);
  assert.equal([undefined, "Tuesday"].map((time) => ageOf(time, now, DEFAULT_POLICY).freshness), [
    "unknown",
    "invalid",
  ]);
});

test.run();
