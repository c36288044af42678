// What travels beside a handover: its task, and the decisions that the next worker needs.
import { decisionLine, headingOf } from "../state/decisions.ts";
import { byteLength, clipBytes } from "../text.ts";
import { BOUNDS, type ContinuityRecord, type Decision, type TaskRef } from "./format.ts";
import { holdsQuestions } from "./questions.ts";
import { PASSED_OVER } from "./summary.ts";

export interface Belongings {
  /** This checkout's own task. */
  task?: TaskRef;
  /** The titles that the task had before it was amended. */
  earlierTitles?: string[];
  /** This checkout's decision log, oldest first. */
  log: Decision[];
  /** The heading of the newest entry that the log had when this branch last published. */
  lastPublished?: string;
  parent?: ContinuityRecord;
}

export interface Carried {
  task?: TaskRef;
  /** Oldest first. */
  decisions: Decision[];
  /** Those of this checkout that no earlier record has had the chance to carry. */
  fresh: Decision[];
  /** How many more there are, on other machines, that earlier records had no room for. */
  elsewhere: number;
}

/** The line that a resume adds to each decision that it brings. */
export const CARRIED = "Carried";

/** The line of a decision that belongs to someone else's private work. No other line of work may quote it. */
export const PRIVATE_LINE = "Private: true\n";

export const isPrivateDecision = (decision: Decision): boolean => decisionLine(decision, "Private") === "true";

/** The format has no member for it, so the count of decisions left out is a last line of the oldest one that is not. */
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

/** With no task of its own, or one of the same title, a record goes on with its parent's task and decisions. */
export function taskAndDecisions({ task, earlierTitles = [], log, lastPublished, parent }: Belongings): Carried {
  const inherits = task
    ? [task.title, ...earlierTitles].some((title) => title === parent?.task?.title)
    : parent?.task?.outcome !== "completed";
  const inherited = inherits ? parent : undefined;
  const carriedTask = task && inherited?.task
    ? { ...inherited.task, ...task, id: inherited.task.id, scope: task.scope ?? inherited.task.scope }
    : task ?? inherited?.task;
  const tasks = [undefined, "none", "-", task?.id, carriedTask?.id];
  const isOwn = (entry: Decision): boolean =>
    !decisionLine(entry, CARRIED) && tasks.includes(decisionLine(entry, "Task"));
  const { decisions: kept, leftOut } = inherited ? decisionsOf(inherited) : { decisions: [], leftOut: 0 };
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
  return { task: carriedTask, decisions, fresh, elsewhere: Math.max(0, leftOut - older.length) };
}

/** As many ids as fit one decision. Any others go with the next publication. */
const MOST_PASSED_OVER = 100;

/** Settles a divergence for every reader who trusts the signer. */
export function settlingDecision(date: string, chosen: string | undefined, passedOver: string[]): Decision {
  return {
    title: `${date} — ${chosen ? `Go on from record ${chosen.slice(0, 16)}` : "Begin the line again"}`,
    text: `Why: The line had diverged.\n${PASSED_OVER}: ${passedOver.slice(0, MOST_PASSED_OVER).join(" ")}\n`,
  };
}

/** The newest decisions that the format's bounds allow, and how many of those had their text cut. */
export function boundedDecisions(decisions: Decision[], most: number): { decisions: Decision[]; cut: number } {
  const newest = decisions.slice(-most);
  const bounded = newest.map(({ title, text }) => ({ title, text: clipBytes(text, BOUNDS.decisionText) }));
  return { decisions: bounded, cut: bounded.filter(({ text }, at) => text !== newest[at].text).length };
}

/** The commit at which the handover's words were written. Admission lets this member be any short text. */
export const commitOfHandover = ({ handover, source }: ContinuityRecord): string | undefined =>
  /^[0-9a-f]{7,64}$/.test(handover.head ?? "") ? handover.head : source.head;
