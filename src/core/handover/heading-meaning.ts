// Which of the three sections a heading stands for, judged by its words alone.
import { ADVICE, LATER, NOT_AHEAD, OUTDATED, QUALIFIERS, RANK, SECTION_WORDS } from "./heading-words.ts";
import type { SectionName } from "./sections.ts";

export interface Meaning {
  section: SectionName;
  rank: number;
  /**
   * What the heading has besides a phrase of `SECTION_WORDS`: nothing, qualifiers such as "suggested", or other words.
   */
  extra: "none" | "qualifiers" | "words";
  /** The words before any colon or bracket are a phrase of `SECTION_WORDS`, with at most qualifiers. */
  isLabel: boolean;
  /** What follows the colon of a label, as typed. */
  detail: string;
}

const withoutAccents = (text: string): string =>
  text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize().toLowerCase();

/** Lower-case words between single spaces, with no emoji, emphasis or leading number. */
function wordsOf(text: string): string {
  return withoutAccents(text).replace(/['’]/g, "").replace(/next\.js|^\W*(?:[ivx]{1,4}|[a-z])[.)] /g, " ")
    .replace(/[^\p{L}\p{N}]+/gu, " ").replace(/^[\d ]+|^[一二三四五六七八九十]+ /, "").trim();
}

/** Letters of the alphabets that put spaces between words. In other scripts a phrase may match inside a longer run. */
const LETTER = "[a-zа-я0-9]";

function patternOf(phrases: string, flags = ""): RegExp {
  const each = phrases.split(/,\s*/).map((phrase) =>
    withoutAccents(phrase).replace(new RegExp(`^(?=${LETTER})`), `(?<!${LETTER})`)
      .replace(new RegExp(`(?<=${LETTER})$`), `(?!${LETTER})`).replaceAll("*", `${LETTER}*`)
  );
  // The longest phrase comes first, so that it is the one that matches.
  return new RegExp(each.sort((a, b) => b.length - a.length).join("|"), flags);
}

const TABLE = SECTION_WORDS.map(([section, rank, phrases]) => ({ section, rank, pattern: patternOf(phrases) }));
const [notAhead, advice, later, outdated] = [NOT_AHEAD, ADVICE, LATER, OUTDATED].map((words) => patternOf(words));
const qualifiers = patternOf(QUALIFIERS, "g");

const unqualified = (words: string): string => words.replace(qualifiers, "").replace(/ +/g, " ").trim();

/** The first row of the table that the words fit, and the words that are left over. */
function lookUp(words: string): { section: SectionName; rank: number; others: string } | undefined {
  for (const { section, rank, pattern } of TABLE) {
    const matched = [words, ...rank === RANK.ownName ? [] : [unqualified(words)]].find((form) => pattern.test(form));
    if (matched === undefined) continue;
    const others = matched === words ? words.replace(pattern, "").trim() : words.replace(matched, "").trim();
    const isOtherTopic = notAhead.test(others) || rank < RANK.plain && advice.test(others);
    if (section !== "Next Action" || !isOtherTopic) return { section, rank, others };
  }
  return undefined;
}

const LONGEST_HEADING = 200;
const DIVIDER = /\s*(?:[:：(（|]|\s[-–—]+\s|[–—])\s*/;

export function meaningOf(heading: string): Meaning | undefined {
  const typed = heading.slice(0, LONGEST_HEADING);
  const [head = "", ...parts] = typed.split(DIVIDER).map(wordsOf).filter(Boolean);
  const tail = parts.join(" ");
  const found = lookUp(head);
  if (!found) {
    // The telling words may follow the colon, as in "Phase 2: next steps".
    const saysNext = parts.map(lookUp).some((part) =>
      part?.section === "Next Action" && part.rank >= RANK.plain && !part.others
    );
    if (!saysNext) return undefined;
    return { section: "Next Action", rank: RANK.resuming, extra: "words", isLabel: false, detail: "" };
  }
  const { section, rank, others } = found;
  const beside = `${others} ${tail}`.trim();
  const isPutOff = section === "Next Action" && later.test(beside);
  const isLabel = unqualified(others) === "";
  return {
    section,
    rank: isPutOff ? rank / 3 : rank,
    extra: beside === "" ? "none" : unqualified(beside) === "" ? "qualifiers" : "words",
    isLabel,
    detail: isLabel ? /^[^(（]*?[:：][*_]*\s*(\S.*)/s.exec(heading)?.[1] ?? "" : "",
  };
}

/** Whether a heading marks what stands under it as no longer true. */
export const isOutdated = (heading: string): boolean =>
  heading.slice(0, LONGEST_HEADING).split(DIVIDER).some((part) => outdated.test(wordsOf(part)));
