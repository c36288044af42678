// Times as they are stored, and as people read them.

/** RFC 3339 in UTC, whole seconds. */
export const timestamp = (moment: Date): string => `${moment.toISOString().slice(0, 19)}Z`;

/** `YYYYMMDDTHHMMSSZ`, as file names have it. */
export const fileStamp = (moment: Date): string => timestamp(moment).replace(/[-:]/g, "");

const RFC_3339 = /^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$/;

/** Whole minutes since `written`, negative when it lies ahead; undefined when it is no time. */
export function minutesSince(written: string | undefined, now: Date): number | undefined {
  const then = written !== undefined && RFC_3339.test(written) ? Date.parse(written) : NaN;
  return Number.isNaN(then) ? undefined : Math.trunc((now.getTime() - then) / 60_000) || 0;
}

const UNITS = [["year", 525_600], ["month", 43_200], ["week", 10_080], ["day", 1440], ["hour", 60]] as const;

/** A length of time as people say it: in the largest unit that there are at least two of. */
export function describeSpan(minutes: number): string {
  const [unit, length] = UNITS.find(([, length]) => minutes >= 2 * length) ?? [];
  return length ? `${Math.floor(minutes / length)} ${unit}s` : `${minutes} min`;
}

export function describeAge(minutes: number | undefined | null): string {
  if (minutes === undefined || minutes === null) return "age unknown";
  if (minutes < 0) return "dated in the future";
  return minutes < 1 ? "just now" : `${describeSpan(minutes)} ago`;
}

/** Clocks of two machines differ a little. A time further ahead than this is wrong. */
export const SKEW_MINUTES = 60;

export function describeClockAhead(minutes: number): string {
  const span = describeSpan(minutes);
  return `It is dated ${span} ahead of this machine's clock, so one of the clocks is wrong and its age is unknown.`;
}

/** Whether a time is less than `minutes` from now, either way, since a clock may have been set back. */
export const isWithinMinutes = (time: string | undefined, now: Date, minutes: number): boolean =>
  Math.abs(minutesSince(time, now) ?? Infinity) < minutes;
