// Questions travel as entries of a record's `decisions`, because the format has no member for them. An older release
// keeps such an entry as a decision and passes it on.
import { formatQuestion, parseQuestions, type Question } from "../state/questions.ts";
import { byteLength } from "../text.ts";
import { BOUNDS, type ContinuityRecord, type Decision } from "./format.ts";

export type SentQuestion = Pick<Question, "text" | "opened" | "resolved" | "answer">;

const TITLE = "Open questions";
const FIRST_LINE = "Questions: one list item each\n";
const MOST_ENTRIES = 4;
const MOST_ANSWERS = 20;

export const holdsQuestions = ({ text }: Decision): boolean => text.startsWith(FIRST_LINE);

const sent = ({ text, opened, resolved, answer }: SentQuestion): SentQuestion => ({ text, opened, resolved, answer });

/** Each is read as it would be written to the file, so no text of a record can add a line or a comment there. */
export function questionsOf({ decisions = [] }: ContinuityRecord): SentQuestion[] {
  const listed = decisions.filter(holdsQuestions).flatMap(({ text }) => parseQuestions(text).questions);
  const rows = listed.map((question) => formatQuestion(sent(question)));
  return [...new Map(parseQuestions(rows.join("\n")).questions.map((found) => [found.text, sent(found)])).values()];
}

/** The state here wins. An answer is sent only for a question that has travelled, so that the asker learns of it. */
export function mergeQuestions(inherited: SentQuestion[], here: SentQuestion[]): SentQuestion[] {
  const merged = new Map(inherited.map((question) => [question.text, question]));
  for (const question of here) {
    if (!question.resolved || merged.has(question.text)) merged.set(question.text, sent(question));
  }
  return [...merged.values()];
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
