// The turn event comes after every prompt, tool and answer, so it writes nothing unless it has something to say.
import { lines } from "../../core/text.ts";
import { readSession } from "../../workspace/state/agent-sessions.ts";
import { startAutoSync } from "../sync/background.ts";
import { announceOffers } from "./announce-offers.ts";
import type { Call, Effect } from "./call.ts";
import { requestHandover } from "./context-window.ts";

async function news(call: Call): Promise<string | undefined> {
  // A reply at a stop would set the agent going again, which news does not justify.
  if (call.moment === "stop") return undefined;
  const { awaits, offers } = readSession(call.workspace.state, call.key);
  return awaits ? (await import("./await-arrival.ts")).announceArrival(call, awaits) : announceOffers(call, offers);
}

export async function takeTurn(call: Call): Promise<Effect> {
  const listening = !call.subagent && call.provider.hears.includes(call.moment);
  const context = listening ? lines(await news(call), await requestHandover(call)) : "";
  await startAutoSync(call.workspace, "turn");
  return context ? { context } : {};
}
