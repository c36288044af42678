// steps.json: the to-do lists of recent agent sessions. A list outlasts its episode, since a session can be resumed.
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { STATUSES, type Step } from "../../core/state/progress.ts";
import { type StateDirectory, statePath } from "../../host/state-directory.ts";

const STEPS = "steps.json";
const MOST_SESSIONS = 16;
/** A hook has seconds to live. */
const PATIENCE_MS = 5_000;

const StepList = v.object({
  session: v.string(),
  /** The episode in which it last changed, and when, in milliseconds. */
  episode: v.string(),
  changed_at: v.number(),
  steps: v.array(v.object({ id: v.optional(v.string()), text: v.string(), status: v.picklist(STATUSES) })),
});
export type StepList = v.InferOutput<typeof StepList>;

const Saved = v.pipe(v.string(), v.parseJson(), v.array(StepList));

export function stepLists(state: StateDirectory): StepList[] {
  const { success, output } = v.safeParse(Saved, state.read(STEPS) ?? "[]");
  if (success) return output;
  const cause = `${statePath(STEPS)} is damaged, so the agents' to-do lists are not known.`;
  throw new Failure("internal", "state_damaged", `${cause} Remove it, or let the next change of a list replace it.`);
}

/** For a hook, which has to go on. The briefing and `doctor` report the damage. */
export function soundStepLists(state: StateDirectory): StepList[] {
  try {
    return stepLists(state);
  } catch {
    return [];
  }
}

/** Changes a session's list, and gives it as it was and as it is. A list that stays the same keeps its date. */
export function editSteps(
  state: StateDirectory,
  { session, episode, changed_at }: Omit<StepList, "steps">,
  change: (steps: Step[]) => Step[],
): Promise<[before: Step[], after: Step[]]> {
  return state.locked("steps", (): [Step[], Step[]] => {
    const lists = soundStepLists(state);
    const before = lists.find((list) => list.session === session);
    const steps = change(before?.steps ?? []);
    if (JSON.stringify(steps) !== JSON.stringify(before?.steps ?? [])) {
      const list = { session, episode, changed_at: Math.max(changed_at, (before?.changed_at ?? 0) + 1), steps };
      const others = lists.filter((other) => other !== before).slice(1 - MOST_SESSIONS);
      state.replace(STEPS, `${JSON.stringify([...others, list])}\n`);
    }
    return [before?.steps ?? [], steps];
  }, PATIENCE_MS);
}

/** The field of a derived handover whose Next Action comes from a list. It holds the list's `changed_at`. */
export const STEPS_AT = "steps_at";
