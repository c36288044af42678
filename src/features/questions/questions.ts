// Opens, answers and lists questions, and moves them into and out of records.
import * as v from "valibot";
import { mergeQuestions, type RecordContent, type SentQuestion } from "../../core/codec/content.ts";
import { Failure } from "../../core/failure.ts";
import { matching, theOne } from "../../core/state/entries.ts";
import type { Question } from "../../core/state/questions.ts";
import { oneLine } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { readNote } from "../../workspace/state/notes.ts";
import {
  addQuestion,
  answerQuestion,
  faultyQuestionLines,
  openings,
  openQuestions,
  type PlacedQuestion,
  placedQuestions,
  QUESTIONS,
  questionsOnBranch,
} from "../../workspace/state/questions.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { shownBranch, type Workspace } from "../../workspace/workspace.ts";
import { activeTaskIfReadable, relativeText } from "../notes/save.ts";

export const QuestionView = v.object({
  number: v.number(),
  line: v.number(),
  task: v.optional(v.string()),
  text: v.string(),
  opened: v.optional(v.string()),
  resolved: v.optional(v.string()),
  answer: v.optional(v.string()),
  /** The branch that it belongs to, when that is not this one. */
  other_branch: v.optional(v.string()),
});
export type QuestionView = v.InferOutput<typeof QuestionView>;

/** A number means that question on any branch. Words mean one of this branch before any other. */
function openOneMeant(all: Question[], here: Question[], typed: string): Question {
  const among = (questions: Question[]): Question[] => matching(questions, typed, ({ text }) => text);
  const open = among(all.filter(({ resolved }) => !resolved));
  const near = open.filter(({ number }) => here.some((question) => question.number === number));
  const answered = open.length === 0 ? among(all).at(-1) : undefined;
  if (!answered) return theOne(near.length > 0 ? near : open, "question");
  const message = `Question ${answered.number} is already resolved. Run majordomus question list to see the open ones.`;
  throw new Failure("state", "question_resolved", message);
}

/** All worktrees number their questions together, so a number that is remembered or guessed may be another's. */
function refuseIfElsewhere({ number }: Question, placed: PlacedQuestion[], here: Question[]): void {
  const { isFromElsewhere, branches } = placed.find((question) => question.number === number) ?? {};
  if (!isFromElsewhere || here.some((question) => question.number === number)) return;
  const cause = `Question ${number} was asked in another worktree, on ${branches!.map(shownBranch).join(", ")}.`;
  const remedy = "Answer it on that branch, or run majordomus question list to see this one's.";
  throw new Failure("missing", "question_not_found", `${cause} ${remedy}`);
}

/** Leaves out the questions that came from a device or a record that is no longer trusted. */
export async function stillTrusted(
  workspace: Workspace,
  trust: WordsTrust,
  all: PlacedQuestion[],
): Promise<PlacedQuestion[]> {
  const verdicts = await Promise.all(all.map(({ cameWith }) => {
    const note = cameWith && readNote(workspace, "handover", cameWith);
    return note ? trust.of(note) : undefined;
  }));
  return all.filter((_, at) => !verdicts[at]?.withheld);
}

/** The open questions that a briefing may repeat. */
export async function questionTexts(workspace: Workspace, trust: WordsTrust): Promise<string[]> {
  return (await stillTrusted(workspace, trust, openQuestions(workspace))).map(({ text }) => text);
}

const today = (workspace: Workspace): string => timestamp(workspace.now()).slice(0, 10);

export async function openQuestion(
  workspace: Workspace,
  input: { question: string },
): Promise<{ path: string; question: Question }> {
  const task = activeTaskIfReadable(workspace)?.id;
  const text = relativeText(input.question, workspace);
  const question = await addQuestion(workspace.state, { task, text, opened: today(workspace) });
  logEvent(workspace, { event: "question.opened", task_id: task, question: question.text });
  return { path: workspace.state.pathOf(QUESTIONS), question };
}

export async function resolveQuestion(
  workspace: Workspace,
  input: { question: string; answer: string },
): Promise<{ path: string; question: Question }> {
  const answer = relativeText(oneLine(input.answer), workspace);
  const here = openQuestions(workspace);
  const question = await answerQuestion(workspace.state, (all) => {
    const meant = openOneMeant(all, here, input.question);
    refuseIfElsewhere(meant, placedQuestions(workspace), here);
    return { ...meant, resolved: today(workspace), answer };
  });
  logEvent(workspace, { event: "question.resolved", task_id: question.task, question: question.text, answer });
  return { path: workspace.state.pathOf(QUESTIONS), question };
}

export async function listQuestions(
  workspace: Workspace,
  { all }: { all?: boolean },
): Promise<{ questions: QuestionView[]; faulty_lines: number[] }> {
  const found = all ? placedQuestions(workspace) : openQuestions(workspace);
  const shown = await stillTrusted(workspace, new WordsTrust(workspace), found);
  const questions = shown.map(({ branches, cameWith: _, isFromElsewhere: __, ...question }) => (
    {
      ...question,
      other_branch: branches.includes(workspace.stateKey) || !all ? undefined : branches.map(shownBranch)[0],
    }
  ));
  return { questions, faulty_lines: faultyQuestionLines(workspace.state) };
}

/** This branch's questions and answers for its next record, with those of the parent that this clone never had. */
export async function questionsToSend(
  workspace: Workspace,
  parent: RecordContent | undefined,
): Promise<SentQuestion[]> {
  const inherited = parent && parent.task?.outcome !== "completed" ? parent.questions : [];
  // A damaged file must not stop a publication. `leave` reports it among what did not travel.
  const here = await new LenientReader().attempt(() =>
    stillTrusted(workspace, new WordsTrust(workspace), questionsOnBranch(workspace))
  );
  if (!here) return inherited;
  // A question that came with a record goes on only in that line of work, which may be private or for another remote.
  const going = here.filter(({ cameWith, text }) => !cameWith || inherited.some((one) => one.text === text));
  const known = inherited.length > 0 ? openings(workspace.state) : new Map();
  return mergeQuestions(
    inherited.filter(({ text, resolved }) => resolved || !known.has(text) || here.some((own) => own.text === text)),
    going,
  );
}

/** Adds the questions that a resumed record brings, and closes those that were answered on the other machine. */
export async function receiveQuestions(
  workspace: Workspace,
  record: RecordContent,
  came_with: string,
): Promise<void> {
  const sent = record.questions;
  const here = sent.length > 0 ? questionsOnBranch(workspace) : [];
  for (const { text, opened, resolved, answer = "" } of sent) {
    const known = here.findLast((question) => question.text === text);
    if (!known && !resolved) {
      await addQuestion(workspace.state, { text, opened });
      logEvent(workspace, { event: "question.opened", question: text, came_with });
    } else if (known && resolved && !known.resolved) {
      await answerQuestion(workspace.state, (all) => ({ ...all[known.number - 1], resolved, answer }));
      logEvent(workspace, { event: "question.resolved", task_id: known.task, question: text, answer });
    }
  }
}
