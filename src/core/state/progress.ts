// What is kept of an agent's progress in a session: its own to-do list, and a checksum of the paths that it changed.
import { clipBytes, oneLine } from "../text.ts";

export const STATUSES = ["open", "begun", "done", "dropped"] as const;

export interface Step {
  /** The agent's id for the step. Only agents that change one step at a time give it. */
  id?: string;
  text: string;
  status: typeof STATUSES[number];
}

export interface StepChange {
  /** Whether `steps` is the whole list. Otherwise each is added, or amends the step that has its id. */
  isWhole: boolean;
  steps: Partial<Step>[];
}

const MOST_STEPS = 200;
const MOST_BYTES = 300;

export const isOpen = ({ status }: Step): boolean => status === "open" || status === "begun";

/** A long text is cut between words, because screening would not know the first half of a secret. */
function stepText(text: string): string {
  const line = oneLine(text.slice(0, 100 * MOST_BYTES));
  const start = clipBytes(line, MOST_BYTES);
  return start === line ? line : `${start.replace(/[!-~]+$/, "")}…`;
}

/** Steps are sorted by id, because the hooks of parallel tool calls may run in any order. */
const byNumber = (a: Step, b: Step): number => Number(a.id) - Number(b.id) || 0;

/** A list that is too long loses its oldest finished steps first, and then its last ones. */
function bounded(steps: Step[]): Step[] {
  const spare = new Set(steps.filter((step) => !isOpen(step)).slice(0, Math.max(0, steps.length - MOST_STEPS)));
  return steps.filter((step) => !spare.has(step)).slice(0, MOST_STEPS);
}

export function changeSteps(before: Step[], { isWhole, steps: changes }: StepChange): Step[] {
  const steps = isWhole ? [] : [...before];
  for (const { id, text: given, status } of changes) {
    const at = isWhole || id === undefined ? -1 : steps.findIndex((step) => step.id === id);
    const text = stepText(given ?? "") || steps[at]?.text;
    if (text) steps[at < 0 ? steps.length : at] = { id, text, status: status ?? steps[at]?.status ?? "open" };
  }
  const kept = steps.filter(({ status }) => status !== "dropped");
  return bounded(isWhole ? kept : kept.sort(byNumber));
}

/** The folder where a repository that tracks sessions keeps a summary, or envelope, of each. */
export const TRACKED_ENVELOPES = ".ai/repo/sessions";

/** Leaves out tracked envelopes. Closing a session writes one, and that must not count as work in the next. */
export const workAmong = (paths: string[]): string[] =>
  paths.filter((path) => !path.startsWith(`${TRACKED_ENVELOPES}/`));

/** A short checksum, to tell one list of paths from another. Loading a real hash would slow a hook. */
export function markOf(changed: string[]): string {
  const text = workAmong(changed).join("\0");
  let mark = 0;
  for (let at = 0; at < text.length; at++) mark = Math.imul(mark, 31) + text.charCodeAt(at) >>> 0;
  return `${text.length}-${mark}`;
}
