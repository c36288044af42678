// A provider's start, compaction and end, in the provider-neutral terms of an episode.
import { typedCommand } from "../../host/launcher.ts";
import { noteTold, readTold } from "../../host/state/told.ts";
import { startAutoSync } from "../autosync/trigger.ts";
import { receiveEvent } from "../episode/events.ts";
import type { Call } from "./call.ts";
import { tellOffers, waitingOffers } from "./offers.ts";

export interface Effect {
  context?: string;
  handover?: string;
  checkpoint?: string;
}

const origin = ({ provider, session }: Call): { provider: string; providerSession?: string } => ({
  provider: provider.name,
  providerSession: session,
});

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

export async function compact(call: Call): Promise<Effect> {
  const { env, key } = call;
  const event = { ...origin(call), event: "compact" } as const;
  const { measure, openWindow } = await import("./window.ts");
  if (call.provider.compactsUnasked && !call.manual) {
    const fill = await measure(call);
    if (!fill || fill.used < fill.usable) {
      // It comes before every call of the model, so the ledger hears of it once a session.
      if (readTold(call.glance, key).idle_compaction) return {};
      await receiveEvent(env, { ...event, skip: "the window is not full enough to be compacted" });
      await noteTold((await env.checkout()).state, key, { idle_compaction: true });
      return {};
    }
  }
  const { checkpoint } = await receiveEvent(env, event);
  if (!call.subagent) await openWindow(call);
  return { checkpoint };
}

export async function end(call: Call): Promise<Effect> {
  const { env, reason, provider } = call;
  const orderly = Array.isArray(provider.orderly) ? provider.orderly.includes(reason ?? "") : provider.orderly;
  const { handover } = await receiveEvent(env, { ...origin(call), event: "end", orderly, reason });
  await startAutoSync(env, "end");
  return { handover };
}
