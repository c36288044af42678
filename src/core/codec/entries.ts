// What v1 has no member for and travels among a record's `decisions`: its questions, the count of decisions that did
// not fit, and the heads that were passed over. A reader that knows only v1 sees decisions, and passes them on.
import { BOUNDS, type ContinuityRecord, type Decision } from "../record/format.ts";
import { decisionLine } from "../state/decisions.ts";
import { formatQuestion, parseQuestions } from "../state/questions.ts";
import { byteLength, clipBytes } from "../text.ts";
import type { SentQuestion } from "./content.ts";

const TITLE = "Open questions";
const FIRST_LINE = "Questions: one list item each\n";
const MOST_ENTRIES = 4;
const MOST_ANSWERS = 20;

const holdsQuestions = ({ text }: Decision): boolean => text.startsWith(FIRST_LINE);

const sent = ({ text, opened, resolved, answer }: SentQuestion): SentQuestion => ({ text, opened, resolved, answer });

/** Each is read as it would be written to the file, so no text of a record can add a line or a comment there. */
export function questionsOf({ decisions = [] }: ContinuityRecord): SentQuestion[] {
  const listed = decisions.filter(holdsQuestions).flatMap(({ text }) => parseQuestions(text).questions);
  if (listed.length === 0) return [];
  const rows = listed.map((question) => formatQuestion(sent(question)));
  return [...new Map(parseQuestions(rows.join("\n")).questions.map((found) => [found.text, sent(found)])).values()];
}

/** The entries that hold the questions. Open ones get their room first, then the newest answers. */
export function questionEntries(questions: SentQuestion[], escape: (text: string) => string): Decision[] {
  const answered = questions.filter(({ resolved }) => resolved).slice(-MOST_ANSWERS);
  const texts: string[] = [];
  for (const question of [...questions.filter(({ resolved }) => !resolved), ...answered]) {
    const row = `${escape(formatQuestion(question))}\n`;
    const fits = (text: string): boolean => byteLength(text + row) <= BOUNDS.decisionText;
    if (texts.length > 0 && fits(texts.at(-1)!)) texts[texts.length - 1] += row;
    else if (texts.length < MOST_ENTRIES && fits(FIRST_LINE)) texts.push(FIRST_LINE + row);
  }
  return texts.map((text, at) => ({ title: at === 0 ? TITLE : `${TITLE} (${at + 1})`, text }));
}

/** The count of decisions that did not fit is the last line of the oldest one that did. */
const LEFT_OUT = /(?<=^|\n)Left-out: (\d{1,9}) older\n$/;

export function decisionsOf(record: ContinuityRecord): { decisions: Decision[]; leftOut: number } {
  const decisions = record.decisions?.filter((entry) => !holdsQuestions(entry)) ?? [];
  const [oldest, ...rest] = decisions;
  const mark = oldest && LEFT_OUT.exec(oldest.text);
  if (!mark) return { decisions, leftOut: 0 };
  return { decisions: [{ ...oldest, text: oldest.text.slice(0, mark.index) }, ...rest], leftOut: Number(mark[1]) };
}

export function withLeftOut(decisions: Decision[], leftOut: number): Decision[] {
  if (leftOut === 0 || decisions.length === 0) return decisions;
  const [{ title, text }, ...rest] = decisions;
  const mark = `\nLeft-out: ${leftOut} older\n`;
  return [{ title, text: clipBytes(text.trimEnd(), BOUNDS.decisionText - byteLength(mark)) + mark }, ...rest];
}

export const PASSED_OVER = "Passed-over";

/** As many ids as fit one decision. Any others go with the next publication. */
const MOST_PASSED_OVER = 100;

/** Settles a divergence for every reader who trusts the signer. */
export function settlingDecision(date: string, chosen: string | undefined, passedOver: string[]): Decision {
  return {
    title: `${date} — ${chosen ? `Go on from record ${chosen.slice(0, 16)}` : "Begin the line again"}`,
    text: `Why: The line had diverged.\n${PASSED_OVER}: ${passedOver.slice(0, MOST_PASSED_OVER).join(" ")}\n`,
  };
}

export const isSettling = (decision: Decision): boolean => decisionLine(decision, PASSED_OVER) !== undefined;

/** The heads that the record's decisions settle against. Undefined when there are none. */
export function passedOverBy({ decisions = [] }: ContinuityRecord): string[] | undefined {
  const ids = decisions.filter(({ text }) => text.includes(PASSED_OVER))
    .flatMap((decision) => decisionLine(decision, PASSED_OVER)?.match(/[0-9a-f]{32}/g) ?? []);
  return ids.length > 0 ? ids : undefined;
}
