// The same random days on every run. scripts/fuzz tries new ones.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { shrink } from "./shrink.ts";
import { describeFailure, runSeed } from "./story.ts";

const SEEDS = 18;

let hasFailed = false;

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`the days of seed ${seed} keep every guarantee`, () => {
    const outcome = runSeed(seed);
    if (!outcome.breach) return;
    // Shrinking takes a minute or so, and one fault often fails many seeds.
    const shown = hasFailed ? outcome : shrink(outcome);
    hasFailed = true;
    assert.unreachable(describeFailure(shown));
  });
}

test("a seed goes the same way each time, down to the ids of its records", () => {
  const [first, second] = [1, 1].map((seed) =>
    runSeed(seed).transcript.join("\n").replace(/\S*majordomus-test-\S*/g, "")
  );
  assert.match(first, /record [0-9a-f]{12}/);
  assert.fixture(first, second);
});

test.run();
