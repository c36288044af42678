// Choices as lines of text. A command always has a line to itself, so that it can be copied whole.
import type { Choice } from "./standing.ts";

export function choiceRows(choices: Choice[]): string[] {
  if (choices.length === 0) return [];
  // One way to go on needs no explaining, but giving something up does.
  const isPlain = choices.length === 1 && /^(resume|take|sync)$/.test(choices[0].do);
  if (isPlain) return ["Next:", `  ${choices[0].command}`];
  const heading = choices.length > 1 ? "Next, one of these:" : "Next:";
  return [heading, ...choices.flatMap(({ says, command }) => [`  ${says}:`, `    ${command}`])];
}
