// Runs a story, whether a seed makes it up or it is written out, and says how it failed.
import { liveDays } from "./days.ts";
import { Breach } from "./guarantees/breach.ts";
import { Simulation } from "./simulation.ts";

const STEPS_A_SEED = 60;

/** Gives `{steps, transcript}`, and the `breach` at which it stopped, if any. */
function run(live) {
  const simulation = new Simulation();
  const { steps, transcript } = simulation;
  try {
    live(simulation);
    return { steps, transcript };
  } catch (error) {
    if (error instanceof Breach) return { steps, transcript: [...transcript, ...simulation.answers], breach: error };
    throw new Error(`The simulation itself failed after:\n${steps.join("\n")}`, { cause: error });
  } finally {
    simulation.end();
  }
}

export const runSeed = (seed) => run((simulation) => liveDays(simulation, seed, STEPS_A_SEED));

export const runSteps = (steps) => run((simulation) => steps.forEach((line) => simulation.step(line)));

export const stepsOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

/** What was printed, what was broken, and the story as stories.test.ts would have it. */
export function describeFailure({ steps, transcript, breach }) {
  const story = `story(\n  "${breach.kind}",\n  \`\n${steps.map((line) => `    ${line}\n`).join("")}  \`,\n);`;
  return `${transcript.join("\n")}\n\n${breach.message}\n\n${story}\n`;
}
