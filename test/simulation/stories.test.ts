// Stories in which the simulation once found a fault. Each step is checked as it is for a seed.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { describeFailure, runSteps, stepsOf } from "./story.ts";

function story(name, text) {
  test(name, () => {
    const outcome = runSteps(stepsOf(text));
    if (outcome.breach) assert.unreachable(describeFailure(outcome));
  });
}

test.run();
