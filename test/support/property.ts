// Seeded property tests. FUZZ_RUNS multiplies each property's count of runs, and FUZZ_SEED picks other inputs.
import fc from "fast-check";
import process from "node:process";

const seed = Number(process.env.FUZZ_SEED || 1);
const factor = Number(process.env.FUZZ_RUNS || 1);

/** Holds an `fc.property`, or an `fc.asyncProperty` when awaited. Give a slow property fewer runs. */
export const holds = (property, runs = 200) =>
  fc.assert(property, { seed, numRuns: Math.ceil(runs * factor), includeErrorInReport: true });

/** Text made of the given fragments, which reaches a parser's branches far sooner than random characters do. */
export const textOf = (fragments, maxLength = 30) =>
  fc.array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...fragments), weight: 8 },
      { arbitrary: fc.string({ unit: "binary", maxLength: 3 }), weight: 1 },
    ),
    { maxLength, size: "max" },
  ).map((parts) => parts.join(""));

export { fc };
