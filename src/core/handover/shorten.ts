// Makes a stored handover fit a size, by cutting long text and by leaving out whole sections.
// The Objective and the Next Action are never left out.
import { BOUNDS } from "../record/format.ts";
import { byteLength, clip, clipBytes, firstOf, plainLines } from "../text.ts";
import { furtherSections, LEFT_OUT, readSections, scanBody } from "./sections.ts";
import { numbered, textOf, type TypedLine } from "./typed-text.ts";

/** The start of a text, indented so that it opens no section or fence. Whoever shows it adds the quotation marks. */
export function excerpt(text: string, mostLines: number, mostBytes: number): string[] {
  const cut = byteLength(text) > mostBytes ? `${clipBytes(text, mostBytes)}…` : text;
  return firstOf(plainLines(cut).trim().split("\n").map((line) => `    ${line}`.trimEnd()), mostLines);
}

const MOST_LINES = 200;

/** What the indents and the mark of a cut add to the text that `repeated` keeps. */
const EXCERPT_BYTES = 4 * MOST_LINES + 40;

/** Text to repeat in a new handover: word for word, or as an excerpt if it is too long or leaves a code fence open. */
export function repeated(text: string, mostBytes: number): string {
  const isWhole = byteLength(text) <= mostBytes && !scanBody(`${text}\n`).at(-1)!.fenced;
  return isWhole ? text : excerpt(text, MOST_LINES, Math.min(mostBytes, BOUNDS.body)).join("\n");
}

export interface Dropped {
  title: string;
  /** Its lines in the body, from 0. */
  at: number;
  end: number;
}

/** The Current State's opening text, then each of its subsections. */
function partsOfState(body: string): Dropped[] {
  const lines = scanBody(body);
  const heading = lines.findIndex(({ section }) => section === "Current State");
  if (heading < 0) return [];
  const parts = [{ title: "Current State", at: heading + 1, end: heading + 1 }];
  for (const { text, level, section } of lines.slice(heading + 1, -1)) {
    if (section || level === 1) break;
    const { end } = parts.at(-1)!;
    if (level === 2) parts.push({ title: text.replace(/^ *#+\s*/, ""), at: end, end });
    parts.at(-1)!.end++;
  }
  return parts;
}

const MOST_NAMED = 12;

/** Enough for the section that names what was left out, in any script. */
const NOTICE_BYTES = MOST_NAMED * 3 * 50 + 200;

function leftOutSection(dropped: Dropped[]): TypedLine[] {
  const titles = dropped.map(({ title }) => clip(title || "The opening text", 48));
  const named = firstOf(titles, MOST_NAMED).map((title) => `- ${title}`);
  return numbered(["", `# ${LEFT_OUT}`, "These stayed on the machine that wrote this:", ...named].join("\n"));
}

/** Keeps the most needed sections that fit in `mostBytes`, and any with a line that `mustStay`. */
export function dropSections(
  lines: TypedLine[],
  mostBytes: number,
  mustStay: (line: TypedLine) => boolean = () => false,
): { lines: TypedLine[]; dropped: Dropped[] } {
  const body = textOf(lines);
  if (byteLength(body) <= mostBytes) return { lines, dropped: [] };
  const optional = [...partsOfState(body), ...furtherSections(body)]
    .map((section) => ({ section, own: lines.slice(section.at, section.end) }))
    .filter(({ own }) => !own.some(mustStay))
    .map((part) => ({ ...part, size: byteLength(textOf(part.own)) }));
  let room = mostBytes - NOTICE_BYTES - byteLength(body) + optional.reduce((sum, { size }) => sum + size, 0);
  if (room < 0) return { lines, dropped: [] };
  const dropped: typeof optional = [];
  for (const part of optional) {
    if (part.size > room) dropped.push(part);
    else room -= part.size;
  }
  const gone = new Set(dropped.flatMap(({ own }) => own));
  const sections = dropped.map(({ section }) => section).sort((a, b) => a.at - b.at);
  const kept = lines.flatMap((line, at) => {
    if (!gone.has(line)) return line;
    const opensState = at > 0 && scanBody(lines[at - 1].text)[0].section === "Current State"
      && !gone.has(lines[at - 1]);
    return opensState ? { ...line, text: `${LEFT_OUT}.` } : [];
  });
  return { lines: [...kept, ...leftOutSection(sections)], dropped: sections };
}

/** For a handover that nobody is there to edit. It drops sections, and then cuts the three required ones if it must. */
export function cutToFit(body: string, mostBytes: number): string {
  const withSectionsDropped = (text: string): { text: string; hasState: boolean } => {
    const { lines, dropped } = dropSections(numbered(text.trimEnd()), mostBytes);
    return { text: textOf(lines), hasState: !dropped.some(({ title }) => title === "Current State") };
  };
  const whole = withSectionsDropped(body);
  if (whole.hasState && byteLength(whole.text) <= mostBytes) return whole.text;
  const { objective, current_state, next_action } = readSections(body);
  const room = mostBytes - NOTICE_BYTES - 3 * EXCERPT_BYTES - 100;
  const aim = repeated(objective, Math.floor(room / 5));
  const next = repeated(next_action, Math.floor(Math.max(room / 2, room - byteLength(aim + current_state))));
  const state = repeated(current_state, room - byteLength(aim + next) + EXCERPT_BYTES);
  const further = furtherSections(body).sort((a, b) => a.at - b.at)
    .map(({ title, text }) => `\n# ${title || "Notes"}\n${repeated(text, Infinity)}\n`);
  return withSectionsDropped(
    `# Objective\n${aim}\n\n# Current State\n${state}\n\n# Next Action\n${next}\n${further.join("")}`,
  ).text;
}
