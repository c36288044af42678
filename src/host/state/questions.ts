import { formatQuestion, parseQuestions, type Question } from "../../core/local/questions.ts";
import { plainLines } from "../../core/text.ts";
import type { StateDirectory } from "./directory.ts";

export type { Question };

export const QUESTIONS = "open-questions.md";

/** Oldest first, the answered ones too. */
export const readQuestions = (state: StateDirectory): Question[] =>
  parseQuestions(state.read(QUESTIONS) ?? "").questions;

/** Whichever task asked them: a question outlives the task that was handed over. */
export const openQuestions = (state: StateDirectory): Question[] =>
  readQuestions(state).filter((question) => !question.resolved);

/** The numbers of the lines that start like a question and cannot be read as one. */
export const faultyQuestionLines = (state: StateDirectory): number[] =>
  parseQuestions(state.read(QUESTIONS) ?? "").faulty;

export function addQuestion(state: StateDirectory, asked: Omit<Question, "number" | "line">): Promise<Question> {
  return state.locked("questions", () => {
    state.create(QUESTIONS, "# Open questions\n\n");
    state.append(QUESTIONS, `${formatQuestion(asked)}\n`);
    return readQuestions(state).at(-1)!;
  });
}

/** Rewrites the line of the question that `answered` picks from all of them, and no other line. */
export function answerQuestion(state: StateDirectory, answered: (all: Question[]) => Question): Promise<Question> {
  return state.locked("questions", () => {
    const saved = plainLines(state.read(QUESTIONS) ?? "");
    const question = answered(parseQuestions(saved).questions);
    const rows = saved.split("\n");
    // A comment that starts on this line may end on a later one, so it has to stay.
    const comment = / *<!--.*/s.exec(rows[question.line - 1])?.[0] ?? "";
    state.replace(QUESTIONS, rows.with(question.line - 1, formatQuestion(question) + comment).join("\n"));
    return question;
  });
}
