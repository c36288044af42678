// How old a record's words are. This is independent of how its commit stands to HEAD.
import type { Policy } from "../settings/defaults.ts";
import { describeAge, describeClockAhead, describeSpan, minutesSince, SKEW_MINUTES } from "../time.ts";

export const FRESHNESS = ["fresh", "aging", "stale", "unknown", "invalid"] as const;
export type Freshness = typeof FRESHNESS[number];

export interface Age {
  freshness: Freshness;
  age_minutes?: number;
  /** Why the record is history. Absent while its words may still be quoted. */
  history?: string;
  /** A warning that it is dated in the future. Its words are still quoted. */
  clock?: string;
}

export function ageOf(written: string | undefined, now: Date, policy: Policy): Age {
  if (!written) return { freshness: "unknown" };
  const minutes = minutesSince(written, now);
  if (minutes === undefined) return { freshness: "invalid", history: "its time cannot be read" };
  if (minutes < -SKEW_MINUTES) {
    return { freshness: "invalid", age_minutes: minutes, clock: describeClockAhead(-minutes) };
  }
  const age_minutes = Math.max(0, minutes);
  if (age_minutes < policy.staleMinutes) {
    return { freshness: age_minutes < policy.freshMinutes ? "fresh" : "aging", age_minutes };
  }
  const history = `it was written ${describeAge(age_minutes)}, past the limit of ${describeSpan(policy.staleMinutes)}`;
  return { freshness: "stale", age_minutes, history };
}
