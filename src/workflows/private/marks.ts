// Keeps what has travelled privately out of public records.
import { brief } from "../../core/briefing/phrases.ts";
import { decisionViews } from "../../core/notes/decision-views.ts";
import { headingOf } from "../../core/notes/decisions.ts";
import { decisionsOf } from "../../core/record/carried.ts";
import type { RecordFacts } from "../../core/record/compose.ts";
import type { ContinuityRecord, Decision, TaskRef } from "../../core/record/format.ts";
import { questionsOf, type SentQuestion } from "../../core/record/questions.ts";
import { type Checkout, DETACHED, namesOfBranch } from "../../host/checkout.ts";
import { branchesOfDecisions } from "../../host/state/decisions.ts";
import { readQuestions } from "../../host/state/questions.ts";
import { taskIfReadable } from "../../host/state/task.ts";
import { type Marked, PrivateMarks } from "../../host/store/private-marks.ts";

export const isPrivateBranch = (checkout: Checkout, marks = new PrivateMarks(checkout)): boolean =>
  namesOfBranch(checkout).some((name) => marks.has("branch", name));

/** Comes before the record is stored or resumed, so that a kill leaves too much marked and never too little. */
export function markPrivate(checkout: Checkout, record?: ContinuityRecord, ownTask?: TaskRef): void {
  const tasks = [record?.task, ownTask].flatMap((task) => task ? [task.id, task.title] : []);
  const marked = (kind: Marked, texts: string[]): [Marked, string][] => texts.map((text) => [kind, text]);
  new PrivateMarks(checkout).add([
    ["branch", checkout.branch ?? DETACHED],
    ...marked("task", tasks),
    ...marked("decision", record ? decisionsOf(record).decisions.map(({ title }) => headingOf(title)) : []),
    ...marked("question", record ? questionsOf(record).map(({ text }) => text) : []),
  ]);
}

const openingOf = ({ branch = DETACHED }: Checkout, taskId: string): string => `${branch} ${taskId}`;

/** Whether `--public` has been given on this branch for this task. */
export const isOpened = (checkout: Checkout, marks: PrivateMarks, taskId: string): boolean =>
  marks.has("opened", openingOf(checkout, taskId));

export function markBranchPublic(checkout: Checkout, taskId = ""): void {
  const marks = new PrivateMarks(checkout);
  if (!marks.isEmpty) marks.add([["opened", openingOf(checkout, taskId)]]);
  for (const name of namesOfBranch(checkout)) marks.remove("branch", name);
}

export const isPrivateTask = (
  marks: PrivateMarks,
  task?: { id: string; title: string },
  earlierTitles: string[] = [],
): boolean => task !== undefined && [task.id, task.title, ...earlierTitles].some((text) => marks.has("task", text));

/** The headings of the decisions that have travelled privately, or were made on another branch that is private. */
function privateDecisions(checkout: Checkout, marks: PrivateMarks, log: Decision[]): Set<string> {
  const branches = branchesOfDecisions(checkout);
  const isElsewhere = (branch: string): boolean =>
    branch !== (checkout.branch ?? DETACHED) && marks.has("branch", branch);
  const views = decisionViews(log);
  const kept = log.filter(({ title }, at) =>
    marks.has("decision", title) || branches.get(views[at].title)?.every(isElsewhere)
  );
  return new Set(kept.map(({ title }) => title));
}

/**
 * The facts of a public record, without anything private. A derived handover quotes decisions, questions and the task
 * from anywhere in the checkout, so those are blanked in its text too.
 */
export function withoutPrivate(checkout: Checkout, facts: RecordFacts, isDerivedText: boolean): RecordFacts {
  const marks = new PrivateMarks(checkout);
  if (marks.isEmpty) return facts;
  const { log, questions, task, earlierTitles, parent, handover } = facts;
  const decisions = privateDecisions(checkout, marks, log);
  const isPrivateQuestion = ({ text }: SentQuestion): boolean => marks.has("question", text);
  const quoted = (): string[] => {
    const current = taskIfReadable(checkout, () => {});
    const tasks = [task, current].flatMap((one) =>
      one && isPrivateTask(marks, one, earlierTitles) ? brief(one.title) : []
    );
    const asked = readQuestions(checkout.state).filter(isPrivateQuestion).map(({ text }) => text);
    return [...tasks, ...[...decisions, ...asked].map((text) => brief(text, 120))].sort((a, b) => b.length - a.length);
  };
  const body = isDerivedText
    ? quoted().reduce((text, words) => text.replaceAll(words, "(private)"), handover.body)
    : handover.body;
  return {
    ...facts,
    handover: { ...handover, body },
    parent: parent?.isPrivate ? { ...parent, record: undefined } : parent,
    task: isPrivateTask(marks, task, earlierTitles) ? undefined : task,
    log: log.filter(({ title }) => !decisions.has(title)),
    questions: questions.filter((question) => !isPrivateQuestion(question)),
  };
}
