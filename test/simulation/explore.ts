// Tries one seed after another for some minutes, and stops at the first that fails. scripts/fuzz starts it.
import process from "node:process";
import { shrink } from "./shrink.ts";
import { describeFailure, runSeed } from "./story.ts";

const [first, minutes] = process.argv.slice(2).map(Number);
const began = Date.now();
let [seed, steps] = [first, 0];

do {
  const outcome = runSeed(seed);
  steps += outcome.steps.length;
  if (outcome.breach) {
    console.log(`Seed ${seed} fails at step ${outcome.steps.length}: ${outcome.breach.kind}. Shrinking it.`);
    console.log(describeFailure(shrink(outcome)));
    console.log(`To see it again: FUZZ_SEED=${seed} scripts/fuzz --simulation 0`);
    process.exit(1);
  }
  seed++;
} while (Date.now() - began < minutes * 60_000);

console.log(
  `Seeds ${first} to ${seed - 1} passed: ${steps} steps, ${Math.round(steps / (Date.now() - began) * 1000)} a second.`,
);
