// Decides what a new record holds beside its handover: the task, and the decisions and questions that the next worker
// needs. It is pure: src/features/leave gathers the facts and signs the result.
import type { CodeMark, RecordContent, SentQuestion } from "../codec/content.ts";
import { type Composed, encodeRecord, type Encoding, type NewContent, saysTheSame } from "../codec/encode.ts";
import { decisionLine, headingOf, resumedWith } from "../state/decisions.ts";
import { areSameQuotes } from "../state/quotes.ts";
import { timestamp } from "../time.ts";
import { VERSION } from "../version.ts";
import { type Decision, type Device, type Handover, SCHEMA, type Source, type TaskRef } from "./format.ts";

export interface Parent {
  id: string;
  line: string;
}

export interface RecordFacts {
  repository: string;
  device: Device;
  /** The id of the open episode, if there is one. */
  session?: string;
  /** The work in that episode stops with this record. */
  isParting?: boolean;
  now: Date;
  handover: Pick<Handover, "body" | "branch" | "head" | "created_at" | "issue" | "milestone"> & { name: string };
  source: Source;
  parent?: Parent;
  /** The record whose task, decisions and issue it goes on with. As a rule that is the parent. */
  inherited?: RecordContent;
  /** This checkout's own task. */
  task?: TaskRef;
  earlierTitles?: string[];
  /** The work ends with this record. This names it, in case it has no task. */
  ending?: Pick<TaskRef, "id" | "title">;
  questions: SentQuestion[];
  /** This checkout's decisions, oldest first. */
  log: Decision[];
  /** The heading of the newest decision when this branch last published. */
  lastPublished?: string;
  /** The other heads of the parent's line that were passed over here, and that no record tells of yet. */
  passedOver: string[];
  privacy?: Encoding["privacy"];
  mark?: CodeMark;
}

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

interface Inheritance {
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

/**
 * Whether `earlier` is the same handover at the same source state, from this device, with no new decision, question
 * or quotation.
 */
export function isRepeat(facts: RecordFacts, earlier: RecordContent): boolean {
  const { device, handover: { body, issue, milestone }, source } = facts;
  return earlier.device.node === device.node
    && saysTheSame(body, facts.questions, earlier)
    && areSameQuotes(facts.privacy?.members?.quotes, earlier.quotes)
    && (["branch", "head", "fingerprint"] as const).every((part) => earlier.source[part] === source[part])
    && (issue ?? earlier.handover.issue) === earlier.handover.issue
    && (milestone ?? earlier.handover.milestone) === earlier.handover.milestone
    && (!facts.ending || earlier.task?.outcome === "completed")
    && taskAndDecisions({ ...facts, parent: earlier }).fresh.length === 0;
}

/** `escape` protects ordinary text that admission would take for a secret. */
export function composeRecord(facts: RecordFacts, escape: (text: string) => string): Promise<Composed> {
  const { repository, device, handover, source, parent, inherited, session, questions, passedOver } = facts;
  const { task: goesOn, decisions, elsewhere } = taskAndDecisions({ ...facts, parent: inherited });
  // A completed task is the only end of work that the format has.
  const task = facts.ending ? { ...facts.ending, ...goesOn, outcome: "completed" } : goesOn;
  const content: NewContent = {
    schema: SCHEMA,
    repository,
    device,
    session,
    episode: session && !facts.isParting ? "open" : "none",
    line: parent?.line,
    parent: parent?.id,
    published_at: timestamp(facts.now),
    producer: VERSION,
    source,
    task,
    handover: {
      ...handover,
      task: task?.id,
      issue: handover.issue ?? inherited?.handover.issue,
      milestone: handover.milestone ?? inherited?.handover.milestone,
    },
    decisions,
    decisionsLeftOut: elsewhere,
    questions,
    passedOver,
    ...facts.mark,
  };
  return encodeRecord(content, { escape, privacy: facts.privacy });
}
