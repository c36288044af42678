// How old a record's words are. This is independent of how its commit stands to HEAD.
import type { Policy } from "../settings/defaults.ts";
import { describeAge, minutesSince } from "../time.ts";

export const FRESHNESS = ["fresh", "aging", "stale", "unknown", "invalid"] as const;
export type Freshness = typeof FRESHNESS[number];

export interface Age {
  freshness: Freshness;
  age_minutes?: number;
  /** Why the record is history. Absent while its words may still be quoted. */
  history?: string;
}

/** Clocks of two machines differ a little. A time further ahead than this is wrong. */
const SKEW_MINUTES = 60;

export function ageOf(written: string | undefined, now: Date, policy: Policy): Age {
  if (!written) return { freshness: "unknown" };
  const minutes = minutesSince(written, now);
  if (minutes === undefined) return { freshness: "invalid", history: "its time cannot be read" };
  if (minutes < -SKEW_MINUTES) {
    return { freshness: "invalid", age_minutes: minutes, history: "it is dated over an hour ahead of this clock" };
  }
  const age_minutes = Math.max(0, minutes);
  if (age_minutes < policy.staleMinutes) {
    return { freshness: age_minutes < policy.freshMinutes ? "fresh" : "aging", age_minutes };
  }
  const history = `it was written ${describeAge(age_minutes)}, past the limit of ${policy.staleMinutes} minutes`;
  return { freshness: "stale", age_minutes, history };
}
