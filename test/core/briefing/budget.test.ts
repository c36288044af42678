import { test } from "uvu";
import * as assert from "uvu/assert";
import { fit } from "../../../src/core/briefing/budget.ts";
import { ageOf } from "../../../src/core/briefing/facts.ts";
import { DEFAULT_POLICY } from "../../../src/core/settings/defaults.ts";
import { byteLength } from "../../../src/core/text.ts";
import { describeAge } from "../../../src/core/time.ts";
import { fc, holds } from "../../support/property.ts";

const line = fc.tuple(fc.constantFrom("a", "é", "\u001b", "😀", "b\n", "c:"), fc.nat(150)).map(([unit, n]) =>
  unit.repeat(n)
);
const block = fc.record({
  lines: fc.array(line, { minLength: 1, maxLength: 12 }),
}).chain((block) =>
  fc.constantFrom({}, { whole: true }, { vital: true }, { keep: 3 }).map((kind) => ({ ...block, ...kind }))
);

test("any blocks fit any budget, in bytes, and are named when they are left out", () => {
  const budgets = fc.record({
    lines: fc.integer({ min: 1, max: 80 }),
    bytes: fc.integer({ min: 400, max: 8000 }),
  });
  const property = fc.property(fc.array(block, { maxLength: 8 }), budgets, (given, budget) => {
    const blocks = given.map((block, at) => ({ ...block, name: `part ${at}`, lines: [`<${at}>`, ...block.lines] }));
    const { text, omitted } = fit(blocks, ["The end."], budget, "Ask.");
    assert.ok(text.split("\n").length <= budget.lines && byteLength(text) <= budget.bytes);
    assert.ok(text.isWellFormed() && !text.includes("\u001b"));
    for (const [at, { name, whole }] of blocks.entries()) {
      assert.is(text.includes(`<${at}>`), !omitted.includes(name));
      if (whole) assert.not(omitted.includes(`the rest of ${name}`));
    }
    for (const name of omitted) assert.ok(text.includes(name));
  });
  holds(property);
});

test("a vital block outlasts the long ones above it, and a short one fills the room that is left", () => {
  const long = { name: "the state", lines: Array(100).fill("請求書の移行は半分完了".repeat(9)) };
  const blocks = [
    long,
    { name: "the step", lines: ["返品を移行する"], vital: true },
    { ...long, name: "notes", whole: true },
  ];
  const { text, omitted } = fit([...blocks, { name: "the task", lines: ["Billing"], keep: 1 }], [], {
    lines: 60,
    bytes: 8000,
  }, "Ask.");
  assert.equal(omitted, ["the rest of the state", "notes"]);
  assert.match(text, "…\n返品を移行する\nBilling\nLeft out");
});

test("ages are given as people say them", () => {
  const ages = [0, 119, 120, 2880, 12 * 1440, 14 * 1440, 60 * 1440, 800 * 1440].map(describeAge);
  const said = ["119 min", "2 hours", "2 days", "12 days", "2 weeks", "2 months", "2 years"];
  assert.equal(ages, ["just now", ...said.map((span) => `${span} ago`)]);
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
