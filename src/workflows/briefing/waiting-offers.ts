// The offers that the last sync saved, as a briefing or the banner shows them.
import type { WaitingOffer } from "../../core/briefing/facts.ts";
import { minutesSince } from "../../core/time.ts";
import type { Environment } from "../../host/environment.ts";
import type { SavedOffer } from "../../host/state/continuity.ts";
import { offersAt } from "../../host/state/nearest.ts";

export function waitingOffer({ record, device, branch, task, published_at }: SavedOffer, now: Date): WaitingOffer {
  return { record, device, branch, task, age_minutes: minutesSince(published_at, now) };
}

export function offersForBanner(env: Environment): { offers: WaitingOffer[]; total: number } {
  const { offers, total } = offersAt(env.directory);
  return { offers: offers.map((offer) => waitingOffer(offer, env.now())), total };
}
