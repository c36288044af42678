// Decides which parts of a typed handover are its Objective, Current State and Next Action.
// A wrong Next Action is worse than none, so none is chosen when the file is ambiguous.
import { isOutdated } from "./heading-meaning.ts";
import { RANK } from "./heading-words.ts";
import { ancestorsOf, isInside, type Part } from "./markdown.ts";
import type { Outline } from "./outline.ts";
import type { SectionName } from "./sections.ts";
import { saysNothing } from "./typed-text.ts";

export interface ChosenParts {
  /** Only the Current State may have several. */
  chosen: Record<SectionName, Part[]>;
  /** Parts that each claim to be the Next Action, with nothing to tell which is current. */
  rivals: Part[];
}

/** Whether the part's name is exactly "Objective", "Current State" or "Next Action". */
const hasOwnName = ({ meaning }: Part): boolean => meaning?.rank === RANK.ownName;

/** A label is a weaker sign than a heading of the same words, and a stronger one than a vague heading. */
function scoreOf({ meaning, form }: Part): number {
  return meaning!.rank - (form === "label" ? 1.5 : 0) + (meaning!.extra === "none" ? 0.1 : 0);
}

const topScoring = (parts: Part[]): Part[] => {
  const top = parts.reduce((most, part) => Math.max(most, scoreOf(part)), -Infinity);
  return parts.filter((part) => scoreOf(part) >= top - (hasOwnName(part) ? 0.05 : 0.2));
};

/** The date and the session number in a heading, as text that sorts. A file may be a log of many sessions. */
function dateOf({ name }: Part): string | undefined {
  const date = /(20\d\d)[-/.年](\d\d?)[-/.月](\d\d?)/.exec(name)?.slice(1);
  const session = /\bsession #?(\d{1,4})\b(?![-/.]\d)/i.exec(name)?.slice(1);
  return (date || session) && [...date ?? [], ...session ?? []].map((number) => number.padStart(4, "0")).join("");
}

/** The entries of a log that a later entry has replaced, and the parts that their author marked as out of date. */
function outdatedParts(parts: Part[]): Set<Part> {
  const latest = new Map<string, string>();
  // Only headings that are dated the same way, side by side, are entries of one log.
  const logOf = (part: Part): string => `${part.parent?.at} ${dateOf(part)?.length} ${part.meaning?.section}`;
  for (const part of parts) {
    const date = dateOf(part) ?? "";
    if (date > (latest.get(logOf(part)) ?? "")) latest.set(logOf(part), date);
  }
  return new Set(parts.filter((part) => isOutdated(part.name) || (dateOf(part) ?? "~") < latest.get(logOf(part))!));
}

/** Leaves out candidates inside another, as under "Next steps". One inside a vaguer heading than its own stays. */
function withoutSubsections(candidates: Part[]): Part[] {
  const outer: Part[] = [];
  for (const part of candidates) {
    const holds = (around: Part): boolean =>
      isInside(part, around) && (around.meaning!.rank >= RANK.plain || scoreOf(around) >= scoreOf(part));
    if (!outer.slice(-8).some(holds)) outer.push(part);
  }
  return outer;
}

function chooseNext(candidates: Part[]): Pick<ChosenParts, "rivals"> & { next?: Part } {
  const top = topScoring(withoutSubsections(candidates));
  const [first] = top;
  // Side by side, "Next steps: server" and "Next steps: app" are both current, and the first comes first.
  const rivals = top.filter((part) => part.name.toLowerCase() === first.name.toLowerCase());
  if (rivals.length < 2) return { next: first, rivals: [] };
  // A label that is repeated in each item of a list describes that item, so a heading is tried in its place.
  const headings = first.form === "label" ? candidates.filter(({ form }) => form !== "label") : [];
  return headings.length > 0 ? chooseNext(headings) : { rivals };
}

/** Leaves out a goal or a status that is deeply nested or is repeated, since it describes one item of the work. */
function aboutTheWhole(candidates: Part[]): Part[] {
  const counts = new Map<string, number>();
  for (const { name } of candidates) counts.set(name, (counts.get(name) ?? 0) + 1);
  return candidates.filter((part) =>
    !part.parent || counts.get(part.name) === 1 && (hasOwnName(part) || !part.parent.parent)
  );
}

function chooseObjective(candidates: Part[]): Part[] {
  const isAboutPast = (part: Part): boolean =>
    part.parent?.meaning?.section === "Current State" && !hasOwnName(part)
    && part.meaning!.rank < RANK.vague;
  const usable = aboutTheWhole(candidates).filter((part) => !isAboutPast(part));
  const headings = usable.filter(({ parent, form }) => !parent && form !== "label");
  // When a top-level heading states the goal, a nested part competes only if it is named "Objective".
  const stated = headings.some(({ meaning }) => meaning!.rank >= RANK.vague)
    ? usable.filter((part) => !part.parent || hasOwnName(part))
    : usable;
  return topScoring(stated).slice(0, 1);
}

function chooseState(candidates: Part[]): Part[] {
  const usable = aboutTheWhole(candidates);
  const [named] = topScoring(usable.filter(hasOwnName));
  const headings = usable.filter(({ parent, form }) => !parent && form !== "label");
  if (named && !headings.includes(named)) return [named];
  const parts = headings.length > 0 ? headings : withoutSubsections(usable);
  return parts.toSorted((a, b) => b.meaning!.rank - a.meaning!.rank);
}

/** Under a title such as "Next steps", numbered sections are the steps. The first that is not done comes next. */
function firstStep({ title, parts, rows }: Outline): Part | undefined {
  const said = title?.meaning;
  const isNumbered = ({ name }: Part): boolean => /^\W*(?:(?:step|phase|priority|task|p) ?)?\d{1,2}\b/i.test(name);
  if (said?.section !== "Next Action" || said.rank < RANK.resuming || !parts[0] || !isNumbered(parts[0])) {
    return undefined;
  }
  const isDone = ({ name, start, end }: Part): boolean => {
    const text = rows.slice(start, end).join("\n");
    return /✅|~~|\b(done|completed?)\b/i.test(name) || /\[x\]/i.test(text) && !text.includes("[ ]");
  };
  const steps = parts.filter((part) => !part.parent && isNumbered(part));
  // Numbered headings such as "1. Status" are sections of a handover, not steps.
  const step = steps.some(({ meaning }) => meaning) ? undefined : steps.find((part) => !isDone(part));
  return step && Object.assign(step, { meaning: { ...said, extra: "words", detail: "" } as const });
}

/** `given` are the sections that flags supply, for which no part is chosen. */
export function chooseParts(outline: Outline, given: SectionName[]): ChosenParts {
  const { rows, parts, labels } = outline;
  const outdated = outdatedParts(parts);
  const hasText = ({ rest, meaning, start, end }: Part): boolean =>
    !saysNothing([rest, meaning!.detail, ...rows.slice(start, end)].join("\n"));
  const all = [...parts, ...labels].filter((part) => part.meaning).sort((a, b) => a.at - b.at);
  const candidates = (section: SectionName): Part[] => {
    const meant = given.includes(section) ? [] : all.filter((part) => part.meaning!.section === section);
    const current = meant.filter((part) =>
      !isOutdated(part.name) && ![part, ...ancestorsOf(part)].some((around) => outdated.has(around))
    );
    const filled = current.filter(hasText);
    // An empty part with the section's exact name is still chosen, so that the refusal can give its line.
    return filled.length > 0 ? filled : current.filter(hasOwnName).slice(0, 1);
  };
  const { next: named, rivals } = chooseNext(candidates("Next Action"));
  const next = named ?? (rivals.length > 0 || given.includes("Next Action") ? undefined : firstStep(outline));
  const outsideNext = (section: SectionName): Part[] =>
    candidates(section).filter((part) => !next || !isInside(part, next) || hasOwnName(next) && hasOwnName(part));
  const chosen = {
    "Objective": chooseObjective(outsideNext("Objective")),
    "Current State": chooseState(outsideNext("Current State")),
    "Next Action": next ? [next] : [],
  };
  // A file that uses all three names is already in the stored form, so nothing is merged into its Current State.
  const isStoredForm = Object.values(chosen).every(([first]) => first && hasOwnName(first));
  if (isStoredForm) chosen["Current State"].length = 1;
  return { chosen, rivals };
}
