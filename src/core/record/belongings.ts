// What travels beside a handover: its task, and the decisions and questions that the next worker needs.
import type { RecordContent, SentQuestion } from "../codec/content.ts";
import { decisionLine, headingOf, resumedWith } from "../state/decisions.ts";
import type { ContinuityRecord, Decision, TaskRef } from "./format.ts";

export interface Belongings {
  /** This checkout's own task. */
  task?: TaskRef;
  /** The titles that the task had before it was amended. */
  earlierTitles?: string[];
  /** This checkout's decision log, oldest first. */
  log: Decision[];
  /** The heading of the newest entry that the log had when this branch last published. */
  lastPublished?: string;
  parent?: RecordContent;
}

export interface Inheritance {
  task?: TaskRef;
  /** Oldest first. */
  decisions: Decision[];
  /** Those of this checkout that no earlier record has had the chance to hold. */
  fresh: Decision[];
  /** How many more there are, on other machines, that earlier records had no room for. */
  elsewhere: number;
}

/** With no task of its own, or one of the same title, a record goes on with its parent's task and decisions. */
export function taskAndDecisions({ task, earlierTitles = [], log, lastPublished, parent }: Belongings): Inheritance {
  const inherits = task
    ? [task.title, ...earlierTitles].some((title) => title === parent?.task?.title)
    : parent?.task?.outcome !== "completed";
  const inherited = inherits ? parent : undefined;
  const goesOn = task && inherited?.task
    ? { ...inherited.task, ...task, id: inherited.task.id, scope: task.scope ?? inherited.task.scope }
    : task ?? inherited?.task;
  const tasks = [undefined, "none", "-", task?.id, goesOn?.id];
  const isOwn = (entry: Decision): boolean => !resumedWith(entry) && tasks.includes(decisionLine(entry, "Task"));
  const { decisions: kept = [], decisionsLeftOut: leftOut = 0 } = inherited ?? {};
  const headings = new Set(kept.map(({ title }) => headingOf(title)));
  const isKept = ({ title }: Decision): boolean => headings.has(headingOf(title));
  // One that an earlier record had no room for is older than any that the parent kept.
  const offered = Math.max(
    log.findLastIndex(({ title }) => title === lastPublished) + 1,
    log.findIndex((entry) => isOwn(entry) && isKept(entry)),
  );
  const [older, fresh] = [log.slice(0, offered), log.slice(offered)]
    .map((entries) => entries.filter((entry) => isOwn(entry) && !isKept(entry)));
  // An entry that was mended in the log replaces the parent's copy, and keeps its place.
  const all = [...older, ...kept, ...fresh, ...log.filter((entry) => isOwn(entry) && isKept(entry))];
  const decisions = [...new Map(all.map((entry) => [headingOf(entry.title), entry])).values()];
  return { task: goesOn, decisions, fresh, elsewhere: Math.max(0, leftOut - older.length) };
}

/** The commit at which the handover's words were written. Admission lets this member be any short text. */
export const commitOfHandover = ({ handover, source }: ContinuityRecord): string | undefined =>
  /^[0-9a-f]{7,64}$/.test(handover.head ?? "") ? handover.head : source.head;

/** The state here wins. An answer is sent only for a question that has travelled, so that the asker learns of it. */
export function mergeQuestions(inherited: SentQuestion[], here: SentQuestion[]): SentQuestion[] {
  const merged = new Map(inherited.map((question) => [question.text, question]));
  for (const { text, opened, resolved, answer } of here) {
    if (!resolved || merged.has(text)) merged.set(text, { text, opened, resolved, answer });
  }
  return [...merged.values()];
}
