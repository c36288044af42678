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

export function describeAge(minutes: number | undefined | null): string {
  if (minutes === undefined || minutes === null) return "age unknown";
  if (minutes < 0) return "dated in the future";
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880 ? `${Math.floor(minutes / 60)} hours ago` : `${Math.floor(minutes / 1440)} days ago`;
}
