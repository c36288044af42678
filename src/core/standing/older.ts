// Work that was left on another branch, and that time or later work has passed by. It can still be found and taken,
// but it heads no briefing and is nobody's advice.
import { commandFor } from "../advice.ts";
import { cited } from "../briefing/phrases.ts";
import { describeAge, minutesSince } from "../time.ts";
import type { OlderWork, Overview } from "./standing.ts";
import type { Work } from "./work.ts";

export interface Present {
  now: Date;
  staleMinutes: number;
  /** When this person last worked on the branch that is checked out, in milliseconds since 1970. */
  workedAt?: number;
}

/** `own` is the record that the branch stands on. Its work may have gone on under another name. */
export const isElsewhere = ({ branch, record }: Work, here: string | undefined, own?: Work): boolean =>
  branch !== here && record !== own?.later?.record && !own?.rivals?.includes(record);

/** Clocks differ a little, and a branch that was just left is saved in the same round as the next. */
const SAME_TIME_MS = 60_000;

export function isOlder({ published_at }: Work, { now, staleMinutes, workedAt = 0 }: Present): boolean {
  return (minutesSince(published_at, now) ?? 0) >= staleMinutes
    || workedAt - Date.parse(published_at ?? "") > SAME_TIME_MS;
}

const isOwn = ({ whose }: Work): boolean => whose === "this_device" || whose === "mine";

/** A save that holds no code tells of no more than a pull or a question. */
export const showsOwnWork = (work: Work): boolean =>
  isOwn(work) && (!work.series || !!work.uncommitted || work.files_carried !== undefined);

export const ownAndNewestFirst = (a: Work, b: Work): number =>
  Number(isOwn(b)) - Number(isOwn(a)) || (b.published_at ?? "").localeCompare(a.published_at ?? "");

/** `branch` is the name under which `done --branch` would end it, if there is one. */
export function olderView(work: Work, branch: string | undefined, now: Date, program?: string): OlderWork {
  const { record, device, whose = "unchecked", task, objective, published_at, stage } = work;
  const ends = isOwn(work) && branch !== undefined && !stage;
  return {
    record,
    device,
    branch: branch ?? work.branch,
    age_minutes: minutesSince(published_at, now),
    whose,
    objective: task ?? objective,
    command: commandFor(ends ? { do: "end", branch } : { do: "dismiss", record }, program),
  };
}

/** All that a briefing says of it. It repeats none of its words, nor the branch of a signer that is not trusted. */
export function describeOlder(
  { older = [], older_total = 0 }: Pick<Overview, "older" | "older_total">,
  program: string,
): string[] {
  if (older.length === 0) return [];
  const [{ branch, whose, age_minutes }] = older;
  const place = branch === undefined || whose === "untrusted" ? "elsewhere" : `on ${cited(branch, 60)}`;
  const more = older_total > 1 ? `, with ${older_total - 1} more` : "";
  return [`Older work was left ${place} (${describeAge(age_minutes)})${more}. \`${program} status\` lists it.`];
}
