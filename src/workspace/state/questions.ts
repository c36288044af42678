import { nameToday } from "../../core/state/branch-renames.ts";
import type { LedgerEntry } from "../../core/state/ledger.ts";
import { formatQuestion, parseQuestions, type Question } from "../../core/state/questions.ts";
import { plainLines } from "../../core/text.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { isFromThisCheckout, type Workspace } from "../workspace.ts";
import { entriesOfType, readMarkdownLog, wholeLedger } from "./ledger.ts";
import { branchOfTask, taskIfReadable } from "./task.ts";

export type { Question };

export const QUESTIONS = "open-questions.md";

const savedText = (state: StateDirectory): string => readMarkdownLog(state, QUESTIONS, "question.opened");

/** Oldest first, the answered ones too. */
export const readQuestions = (state: StateDirectory): Question[] => parseQuestions(savedText(state)).questions;

export interface PlacedQuestion extends Question {
  /** The branches that it belongs to. A question that was added by hand has none, and belongs to all. */
  branches: string[];
  /** The name of the handover with which it arrived from another machine. */
  cameWith?: string;
  /** Another worktree asked it. */
  isFromElsewhere: boolean;
}

/** By their text, the ledger lines that opened questions, oldest first. Archives are read only for one of `wanted`. */
export function openings(state: StateDirectory, wanted: string[] = []): Map<unknown, LedgerEntry[]> {
  const recent = [...entriesOfType(state, "question.opened")];
  const isEnough = wanted.every((text) => recent.some(({ question }) => question === text));
  const all = isEnough
    ? recent
    : wholeLedger(state).filter(({ event }) => event === "question.opened");
  const byText = new Map<unknown, LedgerEntry[]>();
  for (const entry of all.reverse()) byText.set(entry.question, [...byText.get(entry.question) ?? [], entry]);
  return byText;
}

/** The file names no branch, so a question belongs to the branch of its task, or else to the one where it was asked. */
export function placedQuestions(workspace: Workspace): PlacedQuestion[] {
  const { state, renames } = workspace;
  const all = readQuestions(state);
  if (all.length === 0) return [];
  const opened = openings(state, all.filter(({ resolved }) => !resolved).map(({ text }) => text));
  return all.map((question) => {
    const twins = all.filter(({ text }) => text === question.text);
    const entries = opened.get(question.text) ?? [];
    const own = twins.length === entries.length ? [entries[twins.indexOf(question)]] : entries;
    const ofTask = question.task && branchOfTask(state, question.task);
    const branches = ofTask ? [ofTask] : own.flatMap(({ branch, ts }) => branch ? nameToday(branch, ts, renames) : []);
    const cameWith = own.length > 0 && own.every(({ came_with }) => came_with) ? own[0].came_with : undefined;
    const isFromElsewhere = own.length > 0 && !own.some((entry) => isFromThisCheckout(workspace, entry));
    return { ...question, branches, cameWith, isFromElsewhere };
  });
}

/** This branch's questions, the answered ones too. They outlive the task that asked them. */
export function questionsOnBranch(workspace: Workspace): PlacedQuestion[] {
  const all = placedQuestions(workspace);
  const task = all.some(({ task }) => task) ? taskIfReadable(workspace, () => {})?.id : undefined;
  return all.filter(({ branches, task: asker }) =>
    branches.length === 0 || branches.includes(workspace.stateKey) || asker !== undefined && asker === task
  );
}

export const openQuestions = (workspace: Workspace): PlacedQuestion[] =>
  questionsOnBranch(workspace).filter((question) => !question.resolved);

/** The numbers of the lines that start like a question and cannot be read as one. */
export const faultyQuestionLines = (state: StateDirectory): number[] => parseQuestions(savedText(state)).faulty;

/** Hold the `work` lock. */
export function appendQuestion(state: StateDirectory, asked: Omit<Question, "number" | "line">): Question {
  if (savedText(state) === "") state.replace(QUESTIONS, "# Open questions\n\n");
  state.append(QUESTIONS, `${formatQuestion(asked)}\n`);
  return readQuestions(state).at(-1)!;
}

/** Rewrites the question's line, and no other. Hold the `work` lock from the moment that the question is read. */
export function rewriteQuestion(state: StateDirectory, question: Question): Question {
  const rows = plainLines(savedText(state)).split("\n");
  // A comment that starts on this line may end on a later one, so it has to stay.
  const comment = / *<!--.*/s.exec(rows[question.line - 1])?.[0] ?? "";
  state.replace(QUESTIONS, rows.with(question.line - 1, formatQuestion(question) + comment).join("\n"));
  return question;
}

export const addQuestion = (state: StateDirectory, asked: Omit<Question, "number" | "line">): Promise<Question> =>
  state.locked("work", () => appendQuestion(state, asked));

/** `answered` picks a question from all of them, and gives it with its answer. */
export const answerQuestion = (state: StateDirectory, answered: (all: Question[]) => Question): Promise<Question> =>
  state.locked("work", () => rewriteQuestion(state, answered(readQuestions(state))));
