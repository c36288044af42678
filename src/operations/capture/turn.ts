// The turn event comes after every prompt, tool and answer, so it writes nothing unless it has something to say.
import { lines } from "../../core/text.ts";
import { startAutoSync } from "../autosync/trigger.ts";
import type { Call, Effect } from "./call.ts";
import { announceOffers } from "./offers.ts";
import { requestHandover } from "./window.ts";

export async function takeTurn(call: Call): Promise<Effect> {
  const listening = !call.subagent && call.provider.hears.includes(call.moment);
  const context = listening ? lines(await announceOffers(call), await requestHandover(call)) : "";
  await startAutoSync(call.env, "turn");
  return context ? { context } : {};
}
