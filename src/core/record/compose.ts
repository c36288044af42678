// Decides what a new record holds. It is pure: src/features/leave gathers the facts and signs the result.
import type { CodeMark, RecordContent, SentQuestion } from "../codec/content.ts";
import { type Composed, encodeRecord, type NewContent, saysTheSame } from "../codec/encode.ts";
import { timestamp } from "../time.ts";
import { VERSION } from "../version.ts";
import { taskAndDecisions } from "./belongings.ts";
import { type Decision, type Device, type Handover, SCHEMA, type Source, type TaskRef } from "./format.ts";

export interface RecordFacts {
  repository: string;
  device: Device;
  /** The id of the open episode, if there is one. */
  session?: string;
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
  /** For a private record, how many can read it, and the digest of their keys. */
  privacy?: { readers: number; audience: string };
  mark?: CodeMark;
}

export interface Parent {
  id: string;
  line: string;
}

/** Whether `earlier` is the same handover at the same source state, from this device, with no new decision or question. */
export function isRepeat(facts: RecordFacts, earlier: RecordContent): boolean {
  const { device, handover: { body, issue, milestone }, source } = facts;
  return earlier.device.node === device.node
    && saysTheSame(body, facts.questions, earlier)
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
    episode: session ? "open" : "none",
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
