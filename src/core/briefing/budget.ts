// Fits blocks of text into a budget. What does not fit goes from the bottom, and is named.
import { clip, plainLines, printable } from "../text.ts";

export interface Block {
  /** What the reader is told was left out. */
  name: string;
  lines: string[];
  /** Half of it would mislead, so it is shown whole or not at all. */
  whole?: true;
}

export interface Budget {
  lines: number;
  characters: number;
}

export interface Fitted {
  text: string;
  /** The blocks that were cut short or dropped. */
  omitted: string[];
}

/** A long line is cut to the room that is left, unless there is too little to say anything. */
const SHORTEST_CUT = 80;

const size = (lines: string[]): number => lines.reduce((sum, line) => sum + line.length + 1, 0);
const fits = (lines: string[], room: Budget): boolean => lines.length <= room.lines && size(lines) <= room.characters;
const less = (room: Budget, lines: string[]): Budget => ({
  lines: room.lines - lines.length,
  characters: room.characters - size(lines),
});

/** Lines as they will be printed, so that an escaped control or a hidden line feed is counted. */
const asPrinted = (lines: string[]): string[] => lines.flatMap((line) => printable(plainLines(line)).split("\n"));

function opening(lines: string[], room: Budget): string[] {
  const kept: string[] = [];
  let left = room.characters;
  for (const line of lines.slice(0, Math.max(0, room.lines))) {
    if (line.length >= left) return left > SHORTEST_CUT ? [...kept, clip(line, left - 1)] : kept;
    kept.push(line);
    left -= line.length + 1;
  }
  return kept;
}

/** `closing` ends the text whatever is shed, unless it would take over a quarter of the lines. */
export function fit(given: Block[], closing: string[], budget: Budget, remedy: string): Fitted {
  const blocks = given.filter(({ lines }) => lines.length > 0)
    .map((block) => ({ ...block, lines: asPrinted(block.lines) }));
  const ending = closing.length * 4 <= budget.lines ? asPrinted(closing) : [];
  const all = [...blocks.flatMap(({ lines }) => lines), ...ending];
  if (fits(all, budget)) return { text: all.join("\n"), omitted: [] };

  const notice = (names: string[]): string => `Left out for length: ${names.join("; ")}. ${remedy}`;
  const restOf = (name: string): string => `the rest of ${name}`;
  let room = less(budget, [...ending, notice(blocks.map(({ name }) => restOf(name)))]);
  const shown: string[] = [];
  const omitted: string[] = [];
  for (const { name, lines, whole } of blocks) {
    const isShed = omitted.length > 0 || whole && !fits(lines, room);
    const start = isShed ? [] : opening(lines, room);
    const kept = start.at(-1)?.endsWith(":") && start.length < lines.length ? start.slice(0, -1) : start;
    if (size(kept) !== size(lines)) omitted.push(kept.length > 0 ? restOf(name) : name);
    shown.push(...kept);
    room = less(room, kept);
  }
  return { text: [...shown, notice(omitted), ...ending].join("\n"), omitted };
}
