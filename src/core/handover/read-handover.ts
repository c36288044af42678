// From a handover as somebody typed it to the body that is stored: the three sections, and every other one beside them.
import { parseFields, textField } from "../state/fields.ts";
import { chooseParts, type ChosenParts } from "./choose-parts.ts";
import { type Part, readBlocks } from "./markdown.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { lineProblems } from "./problems.ts";
import { type SectionProblem, sectionProblems, type Understood } from "./section-problems.ts";
import { FRONT_MATTER, scanBody, type SectionName, SECTIONS } from "./sections.ts";
import { linesByOwner, ownSection, sectionFrom, withoutClosingRule } from "./stored-form.ts";
import { isPrompt, saysNothing, textOf, type TypedLine, typedLines, withoutBlankEnds } from "./typed-text.ts";

export interface TypedHandover {
  text: string;
  /** Sections that flags gave. Each is used in place of the same section in the text. */
  given?: Partial<Record<SectionName, { text: string; from: string }>>;
  /** The Objective for a text that has neither a goal nor a title, and where it comes from. */
  objective?: { text: string; from: string };
}

export interface ReadHandover {
  lines: TypedLine[];
  /** Why it cannot be saved. */
  problems: SectionProblem[];
  /** What each section was taken from, unless that was a heading with the section's exact name. */
  sources: { section: SectionName; headings?: string[]; from?: string }[];
  /** It has neither a goal nor a title, and none was given. */
  lacksObjective: boolean;
  /** The branch that the text's front matter names. */
  branch?: string;
}

/** Stands where the author gave no Current State, since a stored handover has all three sections. */
const NOT_STATED = "Not stated.";

function splitFrontMatter(lines: TypedLine[]): { front: TypedLine[]; rest: TypedLine[] } {
  const isFields = /^---\s*$/.test(lines[0]?.text ?? "") && /^[\w"-]+:(\s|$)/.test(lines[1]?.text ?? "");
  const end = isFields ? lines.findIndex(({ text }, at) => at > 0 && /^(---|\.\.\.)\s*$/.test(text)) : -1;
  return end < 0 ? { front: [], rest: lines } : { front: lines.slice(1, end), rest: lines.slice(end + 1) };
}

function frontMatterSection(front: TypedLine[]): TypedLine[] {
  const longest = (textOf(front).match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return ownSection(FRONT_MATTER, front[0], [{ ...front[0], text: `${fence}yaml` }, ...front, {
    ...front[0],
    text: fence,
  }]);
}

/** Unwraps a text that a model gave as one Markdown code block, and closes a fence that was left open. */
function withSoundFences(lines: TypedLine[]): TypedLine[] {
  const last = readBlocks(lines.map(({ text }) => text)).fences.at(-1);
  if (!last || last.isNested || last.end < lines.length) return lines;
  const isClosed = last.end - last.at > 1
    && new RegExp(`^ {0,3}${last.mark}${last.mark[0]}*\\s*$`).test(lines.at(-1)!.text);
  if (!isClosed) return [...lines, { ...lines.at(-1)!, text: last.mark }];
  return last.at === 0 && /^(markdown|md)$/i.test(last.language) ? withoutBlankEnds(lines.slice(1, -1)) : lines;
}

/** Makes a whole text, such as a flag's, into one section. Its headings become subsections. */
function givenSection(name: SectionName, given: TypedLine[]): TypedLine[] {
  const lines = withSoundFences(withoutBlankEnds(given));
  const { title, ...outline } = outlineOf(lines.map(({ text }) => text));
  const parts = title ? [title, ...outline.parts] : outline.parts;
  const text = linesByOwner({ ...outline, parts }, lines, [], () => 1).get(undefined)!;
  return [{ ...given[0], text: `# ${name}` }, ...text];
}

/** A piece of the stored body. Pieces are sorted by `at`, a line of the typed text or a fraction between two. */
interface Placed {
  at: number;
  lines: TypedLine[];
  /** It was not typed there, so it needs blank lines around it. */
  isAdded?: boolean;
}

function joinPieces(pieces: Placed[]): TypedLine[] {
  const sorted = pieces.filter(({ lines }) => lines.length > 0).sort((a, b) => a.at - b.at);
  return withoutBlankEnds(sorted.flatMap(({ lines, isAdded }, index) => {
    const needsGap = (isAdded || sorted[index + 1]?.isAdded) && lines.at(-1)!.text.trim();
    return needsGap ? [...lines, { ...lines.at(-1)!, text: "" }] : lines;
  }));
}

function arrange(typed: TypedHandover, lines: TypedLine[], outline: Outline, { chosen }: ChosenParts): {
  pieces: Placed[];
  sources: ReadHandover["sources"];
} {
  const { title } = outline;
  const taken = new Set(Object.values(chosen).flat());
  // The template leaves an empty heading for each section. It is dropped when a flag gives that section.
  const isFilled = ({ meaning, rest, start, end }: Part): boolean =>
    meaning?.extra === "none" && !!typed.given?.[meaning.section] && !(rest + textOf(lines.slice(start, end))).trim();
  const others = outline.parts.filter((part) => !part.parent && !taken.has(part));
  const levelOf = (owner?: Part): number =>
    chosen["Current State"].length > 1 && owner?.meaning?.section === "Current State" && taken.has(owner) ? 2 : 1;
  const owned = linesByOwner(outline, lines, [...others, ...taken], levelOf);
  const pieces: Placed[] = others.filter((part) => !isFilled(part)).map((part) => (
    { at: part.at, lines: ownSection(part.name, lines[part.at], owned.get(part)!) }
  ));
  const sources: ReadHandover["sources"] = [];
  let loose = owned.get(undefined)!;
  let showsTitle = title !== undefined;
  const nextAt = chosen["Next Action"][0]?.at ?? lines.length + 1;
  const places = { "Objective": (title?.at ?? -1) + 0.1, "Current State": nextAt - 0.1, "Next Action": nextAt };

  for (const section of SECTIONS) {
    const [parts, given] = [chosen[section], typed.given?.[section]];
    const add = (text: TypedLine[], from?: string): void => {
      pieces.push({ at: places[section], lines: givenSection(section, text), isAdded: true });
      if (from) sources.push({ section, from });
    };
    if (given) add(typedLines(given.text.trim(), given.from));
    else if (parts.length > 0) {
      pieces.push({ at: parts[0].at, lines: sectionFrom(section, parts, owned, lines) });
      const isRenamed = parts.length > 1 || parts[0].name.toLowerCase() !== section.toLowerCase();
      if (isRenamed) sources.push({ section, headings: parts.map(({ name }) => name) });
    } else if (section === "Objective" && title) {
      add([{ ...lines[title.at], text: title.name }], "the title");
      showsTitle = false;
    } else if (section === "Objective" && typed.objective) {
      add(typedLines(typed.objective.text, typed.objective.from), typed.objective.from);
    } else if (section === "Current State") {
      const hasOpening = !saysNothing(textOf(loose));
      add(hasOpening ? withoutClosingRule(loose) : typedLines(NOT_STATED), hasOpening ? "the opening text" : undefined);
      if (hasOpening) loose = [];
    }
  }
  const hasLoose = loose.some(({ text }) => text.trim());
  const opening = title && (showsTitle || hasLoose) ? ownSection(title.name, lines[title.at], loose) : loose;
  return { pieces: [{ at: -2, lines: opening }, ...pieces], sources };
}

/** A label that follows a sentence on its line, as in "Not yet tested. Next step: run it", gets a line of its own. */
function withLabelsApart(lines: TypedLine[]): TypedLine[] {
  const scanned = scanBody(textOf(lines));
  return lines.flatMap((line, at) => {
    const pieces = scanned[at].fenced
      ? [line.text]
      : line.text.split(/(?<=[.!]) (?=\**Next(?: steps?| actions?| up)?\**:)/);
    return pieces.map((text) => ({ ...line, text }));
  });
}

function analyse(lines: TypedLine[], given: SectionName[]): Understood {
  const outline = outlineOf(lines.map(({ text }) => text));
  const choice = chooseParts(outline, given);
  const isSettled = given.includes("Next Action") || choice.chosen["Next Action"].length + choice.rivals.length > 0;
  const apart = isSettled ? lines : withLabelsApart(lines);
  return apart.length > lines.length ? analyse(apart, given) : { lines, outline, choice };
}

/** A text with just the three headings that a stored one has is kept as it is. */
function isStoredForm(lines: TypedLine[]): boolean {
  const headings = scanBody(textOf(lines)).filter(({ section }) => section);
  return headings.length === SECTIONS.length
    && SECTIONS.every((name) => headings.some(({ text }) => text === `# ${name}`));
}

export function readHandover(typed: TypedHandover): ReadHandover {
  const { front, rest } = splitFrontMatter(withoutBlankEnds(typedLines(typed.text)));
  const { lines, outline, choice } = analyse(
    withSoundFences(withoutBlankEnds(rest.filter(({ text }) => !isPrompt(text)))),
    SECTIONS.filter((section) => typed.given?.[section]),
  );
  const { pieces, sources } = arrange(typed, lines, outline, choice);
  if (front.length > 0) pieces.push({ at: Infinity, lines: frontMatterSection(front), isAdded: true });
  const isFinal = front.length === 0 && Object.keys(typed.given ?? {}).length === 0 && isStoredForm(lines);
  const stored = isFinal ? lines : joinPieces(pieces);
  return {
    lines: stored,
    problems: [
      ...lineProblems(stored),
      ...sectionProblems(stored, { lines, outline: isFinal ? { ...outline, parts: [] } : outline, choice }),
    ],
    sources: isFinal ? [] : sources,
    lacksObjective: !scanBody(textOf(stored)).some(({ section }) => section === "Objective"),
    branch: textField(parseFields(textOf(front)), "branch"),
  };
}
