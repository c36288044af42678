import type { WaitingOffer } from "../../core/briefing/facts.ts";
import { minutesSince } from "../../core/time.ts";
import type { Offer } from "../../host/state/continuity.ts";

export function waitingOffer({ record, device, branch, task, published_at }: Offer, now: Date): WaitingOffer {
  return { record, device, branch, task, age_minutes: minutesSince(published_at, now) };
}
