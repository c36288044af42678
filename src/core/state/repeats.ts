// An agent may run a user's hook and a checkout's for one event. This tells the second run from a new event.

/** One run of a hook. `event` is the same for all runs that may be of one event, and `source` is the hook's file. */
export interface HookRun {
  at: number;
  event: string;
  source: string;
}

/** Some agents run an event's hooks one after another, and give each ten seconds. */
const SAME_EVENT_MS = 25_000;

/** Whether the last of the runs is for an event that an earlier one has taken. No source runs twice for one event. */
export function isRepeat(runs: HookRun[]): boolean {
  const events: { at: number; sources: Set<string> }[] = [];
  let hasJoined = false;
  for (const { at, source } of runs.filter(({ event }) => event === runs.at(-1)!.event)) {
    const taken = events.find((one) => Math.abs(at - one.at) < SAME_EVENT_MS && !one.sources.has(source));
    if (taken) taken.sources.add(source);
    else events.push({ at, sources: new Set([source]) });
    hasJoined = taken !== undefined;
  }
  return hasJoined;
}
