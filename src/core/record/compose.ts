// Decides what a new record holds. It is pure: src/workflows/publish gathers the facts and signs the result.
import { type CodeMark, withCodeMark, withoutCodeMark } from "../code/mark.ts";
import { h32 } from "../crypto/digest.ts";
import { plainText } from "../private/contents.ts";
import { plainRoom } from "../private/cover.ts";
import { withoutUnsentWords } from "../private/unsent-words.ts";
import { byteLength } from "../text.ts";
import { timestamp } from "../time.ts";
import { VERSION } from "../version.ts";
import { boundedDecisions, settlingDecision, taskAndDecisions, withLeftOut } from "./carried.ts";
import { escapedFileName } from "./escapes.ts";
import {
  BOUNDS,
  type ContinuityRecord,
  type Decision,
  type Device,
  type Handover,
  SCHEMA,
  type Source,
  type TaskRef,
} from "./format.ts";
import { secretShapeIn } from "./portability.ts";
import { questionEntries, questionsOf, type SentQuestion } from "./questions.ts";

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
  inherited?: ContinuityRecord;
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

/** Git allows names that the format does not. Such a branch goes unnamed. */
export function nameIfFit(name: string | undefined): string | undefined {
  return name && byteLength(name) <= BOUNDS.name && !/\p{Cc}/u.test(name) ? name : undefined;
}

const openAmong = (questions: SentQuestion[]): string =>
  questionEntries(questions.filter(({ resolved }) => !resolved), String).map(({ text }) => text).join("");

/** Whether `earlier` is the same handover at the same source state, from this device, with no new decision or question. */
export function isRepeat(facts: RecordFacts, earlier: ContinuityRecord): boolean {
  const { device, handover: { body, issue, milestone }, source } = facts;
  return earlier.device.node === device.node
    && withoutUnsentWords(withoutCodeMark(earlier.handover.body)) === withoutUnsentWords(withoutCodeMark(body))
    && (["branch", "head", "fingerprint"] as const).every((part) => earlier.source[part] === source[part])
    && (issue ?? earlier.handover.issue) === earlier.handover.issue
    && (milestone ?? earlier.handover.milestone) === earlier.handover.milestone
    && (!facts.ending || earlier.task?.outcome === "completed")
    && openAmong(facts.questions) === openAmong(questionsOf(earlier))
    && taskAndDecisions({ ...facts, parent: earlier }).fresh.length === 0;
}

/** The bytes of the id, key and signature around a record in its file, and of the count of decisions left out. */
const ENVELOPE_BYTES = 360;

const LEFT_OUT_BYTES = 40;
const FEW_PATHS = 12;

export interface Composed {
  record: ContinuityRecord;
  /** How many decisions had their text cut, and how many did not fit at all. */
  cut: number;
  leftOut: number;
}

/**
 * Drops the oldest decisions, and then the list of changed paths, until the file fits. `escape` protects ordinary
 * text that admission would take for a secret.
 */
export async function composeRecord(facts: RecordFacts, escape: (text: string) => string): Promise<Composed> {
  const { handover, source, parent, inherited, session, passedOver } = facts;
  const now = timestamp(facts.now);
  const { task: goesOn, decisions: carried, elsewhere } = taskAndDecisions({ ...facts, parent: inherited });
  // A completed task is the only end of work that the format has.
  const task = facts.ending ? { ...facts.ending, ...goesOn, outcome: "completed" } : goesOn;
  const questions = questionEntries(facts.questions, escape);
  const all = passedOver.length > 0
    ? [...carried, settlingDecision(now.slice(0, 10), parent!.id, passedOver)]
    : carried;
  const { decisions, cut } = boundedDecisions(
    all.map(({ title, text }) => ({ title: escape(title), text: escape(text) })),
    BOUNDS.decisions - questions.length,
  );
  const words = escape(withoutCodeMark(handover.body));
  const marked = withCodeMark(words, facts.mark ?? {}, { device: facts.device, parent: parent?.id });
  // Saying that code was taken only lets the remote drop it sooner, so that gives way to the words.
  const body = facts.mark?.code || byteLength(marked) <= BOUNDS.body ? marked : words;
  const changed = [...source.changed ?? []];
  const record: ContinuityRecord = {
    schema: SCHEMA,
    repository: facts.repository,
    device: facts.device,
    session,
    episode: session ? "open" : "none",
    line: parent?.line,
    parent: parent?.id,
    published_at: now,
    producer: VERSION,
    source: { ...source, branch: nameIfFit(escape(source.branch ?? "")), changed },
    task: task && { ...task, title: escape(task.title) },
    decisions,
    handover: {
      ...handover,
      id: await h32(body),
      task: task?.id,
      issue: handover.issue ?? inherited?.handover.issue,
      milestone: handover.milestone ?? inherited?.handover.milestone,
      branch: nameIfFit(escape(handover.branch ?? "")),
      name: nameIfFit(secretShapeIn(handover.name) ? escapedFileName(handover.name) : handover.name),
      body,
    },
  };
  const whole = (): ContinuityRecord => ({ ...record, decisions: [...decisions, ...questions] });
  const { privacy } = facts;
  const isOver = (): boolean =>
    privacy
      ? byteLength(plainText(whole(), privacy.audience)) + LEFT_OUT_BYTES > plainRoom(privacy.readers)
      : byteLength(JSON.stringify({ record: whole() }, null, 2)) + ENVELOPE_BYTES > BOUNDS.file;
  // A body that is too long by itself is refused later, so dropping anything for it would be pointless.
  const mayFit = byteLength(body) <= (privacy ? plainRoom(privacy.readers) : BOUNDS.body);
  while (mayFit && isOver() && decisions.length + changed.length + questions.length > 0) {
    // A private record has little room, and a long list of paths must not take that of the decisions.
    if (privacy && changed.length > FEW_PATHS) changed.pop();
    else decisions.shift() ?? changed.pop() ?? questions.pop();
  }
  // Whoever resumes can do without the scope, and cannot without the handover.
  if (mayFit && record.task && isOver()) record.task.scope = undefined;
  const leftOut = all.length - decisions.length + elsewhere;
  return { record: { ...record, decisions: [...withLeftOut(decisions, leftOut), ...questions] }, cut, leftOut };
}
