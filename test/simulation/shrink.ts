// Makes a story that fails as short as it will go, by trying it without some of its steps and flags.
import { runSteps } from "./story.ts";

const wordOf = (line, at) => line.split(" ")[at];

/** The first guesses drop much at once: all of one actor's steps, or all steps of one name. */
function* withoutKinds(current) {
  for (const at of [0, 1]) {
    for (const word of new Set(current().map((line) => wordOf(line, at)))) {
      yield current().filter((line, place, { length }) => place === length - 1 || wordOf(line, at) !== word);
    }
  }
}

function* withoutRuns(current) {
  for (const size of [8, 3, 1]) {
    for (let end = current().length - 1; end > 0; end = Math.min(end - size, current().length - 1)) {
      yield current().toSpliced(Math.max(end - size, 0), Math.min(size, end));
    }
  }
}

function* withoutFlags(current) {
  for (let at = 0; at < current().length; at++) {
    for (const flag of current()[at].match(/ (--[\w-]+( [^-]\S*)?|killed \d+|top)/g) ?? []) {
      if (at < current().length && !/^forge/.test(current()[at])) {
        yield current().with(at, current()[at].replace(flag, ""));
      }
    }
  }
}

/** Gives the outcome of the shortest story found that has the same kind of breach. */
export function shrink(failure) {
  let best = failure;
  const tried = new Set([failure.steps.join("\n")]);
  for (const guesses of [withoutKinds, withoutRuns, withoutFlags, withoutRuns]) {
    for (const steps of guesses(() => best.steps)) {
      if (tried.has(steps.join("\n"))) continue;
      tried.add(steps.join("\n"));
      const outcome = runSteps(steps);
      if (outcome.breach?.kind === failure.breach.kind) best = outcome;
    }
  }
  return best;
}
