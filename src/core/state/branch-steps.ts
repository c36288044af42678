// An agent has one to-do list for its whole session, and its steps belong to the branches that they were made on.
import { changeSteps, isOpen, type Step, type StepChange } from "./progress.ts";

/** The session's list on another branch. */
export interface OtherList {
  steps: Step[];
  isOnDefaultBranch: boolean;
}

/** An agent may number its steps afresh, so an id names a step only where no other text comes with it. */
const names = (given: Partial<Step>, step: Step): boolean =>
  given.text ? given.text === step.text : given.id !== undefined && given.id === step.id;

const holds = (steps: Step[], given: Partial<Step>): boolean => steps.some((step) => names(given, step));

/** A whole list must share most of its steps, since any two lists may both have "Run the tests". */
function goesOnWith({ isWhole, steps: given }: StepChange, steps: Step[]): boolean {
  const shared = steps.filter((step) => given.some((one) => names(one, step))).length;
  return shared > (isWhole ? steps.length / 2 : 0);
}

function withStatuses(steps: Step[], given: Partial<Step>[]): Step[] {
  return steps.map((step) => ({ ...step, status: given.find((one) => names(one, step))?.status ?? step.status }))
    .filter(({ status }) => status !== "dropped");
}

/** Applies a change that was made on the branch whose steps are `own`. Gives the steps of each list afterwards. */
export function changeLists(own: Step[], others: OtherList[], made: StepChange): { own: Step[]; others: Step[][] } {
  // A whole list is compared in the form in which steps are kept.
  const change = made.isWhole ? { isWhole: true, steps: changeSteps([], made) } : made;
  const touched = others.filter(({ steps }) => goesOnWith(change, steps));
  const updated = others.map((list) => touched.includes(list) ? withStatuses(list.steps, change.steps) : list.steps);
  if (touched.length === 0) return { own: changeSteps(own, change), others: updated };
  // What was planned on the default branch is carried out on a branch of its own.
  const base = own.length > 0 ? own : touched.find(({ isOnDefaultBranch }) => isOnDefaultBranch)?.steps ?? [];
  if (change.isWhole && base.length > 0 && !change.steps.some((given) => holds(base, given))) {
    // The agent is back from another branch, and still keeps that branch's list.
    return { own, others: updated.with(others.indexOf(touched.at(-1)!), changeSteps([], change)) };
  }
  const steps = change.steps.filter((given) => holds(base, given) || !touched.some(({ steps }) => holds(steps, given)));
  return { own: changeSteps(base, { ...change, steps }), others: updated };
}

/**
 * Divides a branch's list when the agent makes a new branch in the same turn. The steps that the turn made go with it
 * from the default branch. From any other they go only if they displaced open ones, and so are for other work.
 */
export function divideList(
  before: Step[],
  now: Step[],
  isOnDefaultBranch: boolean,
): { staying: Step[]; going: Step[] } | undefined {
  const going = now.filter((step) => !holds(before, step));
  const hasDisplaced = before.some(isOpen) && going.length === now.length;
  if (going.length === 0 || !isOnDefaultBranch && !hasDisplaced) return undefined;
  return { staying: withStatuses(before, now), going };
}
