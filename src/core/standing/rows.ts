// Choices as lines of text. A command always has a line to itself, so that it can be copied whole.
import type { Choice } from "./standing.ts";

/** A way to go on that gives nothing up, and so needs no explaining. */
export const isPlainChoice = ({ do: kind }: Choice): boolean => /^(resume|take|sync)$/.test(kind);

export function choiceRows(choices: Choice[]): string[] {
  if (choices.length === 0) return [];
  if (choices.length === 1 && isPlainChoice(choices[0])) return ["Next:", `  ${choices[0].command}`];
  const heading = choices.length > 1 ? "Next, one of these:" : "Next:";
  return [heading, ...choices.flatMap(({ says, command }) => [`  ${says}:`, `    ${command}`])];
}
