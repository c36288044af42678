// A compaction derives a checkpoint and begins a new window, if it is a real one and not heard of already.
import { statSync } from "node:fs";
import { changedPaths } from "../../host/git/changes.ts";
import { noteTold, readTold } from "../../host/state/told.ts";
import { receiveEvent } from "../episode/events.ts";
import { type Call, type Effect, origin } from "./call.ts";
import { measure, openWindow } from "./window.ts";

/** No window fills twice in this time, so two hooks have passed on one event. */
const ECHO_MS = 10_000;

async function isIdle(call: Call): Promise<boolean> {
  if (!call.provider.compactsUnasked || call.manual) return false;
  const fill = await measure(call);
  return !fill || fill.used < fill.usable;
}

async function isEcho({ env, key, transcript }: Call): Promise<boolean> {
  const { git, head, state } = await env.checkout();
  const said = transcript && statSync(transcript, { throwIfNoEntry: false })?.size;
  const now = { at: env.now().getTime(), mark: `${head} ${(await changedPaths(git)).length} ${said}` };
  const { compaction: last } = await noteTold(state, key, { compaction: now });
  return last?.mark === now.mark && Math.abs(now.at - last.at) < ECHO_MS;
}

export async function compact(call: Call): Promise<Effect> {
  const { env, key } = call;
  const event = { ...origin(call), event: "compact" } as const;
  // A doubt must not cost the checkpoint: what fails here fails again in the event, which records it.
  if (await isIdle(call).catch(() => false)) {
    // It comes before every call of the model, so the ledger hears of it once a session.
    if (readTold(call.glance, key).idle_compaction) return {};
    await receiveEvent(env, { ...event, skip: "the window is not full enough to be compacted" });
    await noteTold((await env.checkout()).state, key, { idle_compaction: true });
    return {};
  }
  const skip = await isEcho(call).catch(() => false) ? "the same event arrived twice" : undefined;
  const { checkpoint } = await receiveEvent(env, { ...event, skip });
  if (!call.subagent) await openWindow(call);
  return { checkpoint };
}
