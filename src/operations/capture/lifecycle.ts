// A provider's start and end, in the provider-neutral terms of an episode.
import { typedCommand } from "../../host/launcher.ts";
import { startAutoSync } from "../autosync/trigger.ts";
import { receiveEvent } from "../episode/events.ts";
import { type Call, type Effect, origin } from "./call.ts";
import { tellOffers, waitingOffers } from "./offers.ts";

export async function start(call: Call): Promise<Effect> {
  // Read first: an offer that lands while the briefing is made is better said twice than never.
  const offers = waitingOffers(call.glance);
  const command = typedCommand(call.env.variables);
  const { briefing } = await receiveEvent(call.env, { ...origin(call), event: "start", command });
  // A briefing is worth giving from a checkout that cannot be written to.
  if (briefing) await tellOffers(call, offers).catch(() => {});
  await startAutoSync(call.env, "start");
  return { context: briefing };
}

export async function end(call: Call): Promise<Effect> {
  const { env, reason, provider } = call;
  const orderly = Array.isArray(provider.orderly) ? provider.orderly.includes(reason ?? "") : provider.orderly;
  const { handover } = await receiveEvent(env, { ...origin(call), event: "end", orderly, reason });
  await startAutoSync(env, "end");
  return { handover };
}
