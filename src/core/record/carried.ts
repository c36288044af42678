// What travels beside a handover: its task, and the decisions that the next worker needs.
import { decisionLine, headingOf } from "../local/decisions.ts";
import { clipBytes, count } from "../text.ts";
import { BOUNDS, type ContinuityRecord, type Decision, type TaskRef } from "./format.ts";
import { PASSED_OVER } from "./summary.ts";

export interface Belongings {
  /** This checkout's own task. */
  task?: TaskRef;
  /** This checkout's decision log, oldest first. */
  log: Decision[];
  parent?: ContinuityRecord;
}

/** The line that a resume adds to each decision that it brings. */
export const CARRIED = "Carried";

/** With no task of its own, or one of the same title, a record goes on with its parent's task and decisions. */
export function taskAndDecisions({ task, log, parent }: Belongings): { task?: TaskRef; decisions: Decision[] } {
  const inherits = task ? task.title === parent?.task?.title : parent?.task?.outcome !== "completed";
  const inherited = inherits ? parent : undefined;
  const carriedTask = task && inherited?.task
    ? { ...inherited.task, ...task, id: inherited.task.id, scope: task.scope ?? inherited.task.scope }
    : task ?? inherited?.task;
  const tasks = [undefined, "none", "-", task?.id, carriedTask?.id];
  const own = log.filter((entry) => !decisionLine(entry, CARRIED) && tasks.includes(decisionLine(entry, "Task")));
  // One that was shed before is older than any that the parent kept.
  const kept = new Set(inherited?.decisions?.map(({ title }) => headingOf(title)));
  const firstKept = Math.max(0, own.findIndex(({ title }) => kept.has(headingOf(title))));
  const all = [...own.slice(0, firstKept), ...inherited?.decisions ?? [], ...own.slice(firstKept)];
  return { task: carriedTask, decisions: [...new Map(all.map((entry) => [headingOf(entry.title), entry])).values()] };
}

/** As many ids as fit one decision. Any others go with the next publication. */
const MOST_PASSED_OVER = 100;

/** Settles a divergence for every reader who trusts the signer. */
export function settlingDecision(date: string, chosen: string, passedOver: string[]): Decision {
  return {
    title: `${date} — Go on from record ${chosen.slice(0, 16)}`,
    text: `Why: The line had diverged.\n${PASSED_OVER}: ${passedOver.slice(0, MOST_PASSED_OVER).join(" ")}\n`,
  };
}

/** The newest decisions that the format's bounds allow, with a notice for what was lost. */
export function boundedDecisions(decisions: Decision[]): { decisions: Decision[]; notices: string[] } {
  const newest = decisions.slice(-BOUNDS.decisions);
  const bounded = newest.map(({ title, text }) => ({ title, text: clipBytes(text, BOUNDS.decisionText) }));
  const cut = bounded.filter(({ text }, at) => text !== newest[at].text).length;
  const notices = cut > 0 ? [`The text of ${count(cut, "decision")} was cut at ${BOUNDS.decisionText} bytes.`] : [];
  return { decisions: bounded, notices };
}
