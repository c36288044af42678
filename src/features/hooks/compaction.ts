// Saves a checkpoint when an agent compacts its context. Some agents announce a compaction twice, or one that does not
// happen, and those are skipped.
import { sizeOf } from "../../host/files.ts";
import { changeSession, readSession } from "../../workspace/state/agent-sessions.ts";
import { asCaller, type Call, type Effect } from "./call.ts";
import { measureFill, openWindow } from "./context-window.ts";
import { receiveEvent } from "./events.ts";

/** A window cannot fill twice in this time, so a second event within it is the same one from another hook. */
const ECHO_MS = 10_000;

/** Whether the agent has announced a compaction although its window is too empty for one. */
async function isFalseAlarm(call: Call): Promise<boolean> {
  if (!call.provider.compactsUnasked || call.manual) return false;
  if (call.subagent) return true;
  const fill = await measureFill(call);
  return !fill || fill.used < fill.usable;
}

async function isEcho({ workspace, key, transcript }: Call): Promise<boolean> {
  const { changes, head, state } = workspace;
  const size = transcript && sizeOf(transcript);
  const now = { at: workspace.now().getTime(), mark: `${head} ${(await changes.paths()).length} ${size}` };
  const { compaction: last } = await changeSession(state, key, { compaction: now });
  return last?.mark === now.mark && Math.abs(now.at - last.at) < ECHO_MS;
}

export async function compactHook(call: Call): Promise<Effect> {
  const { workspace, key } = call;
  const event = { ...asCaller(call), event: "compact" } as const;
  // If this check fails, go on to the checkpoint. The same fault then recurs there, where it is recorded.
  if (await isFalseAlarm(call).catch(() => false)) {
    // Such an agent sends this before every call of the model, so only the first in a session goes to the ledger.
    if (readSession(workspace.state, key).idle_compaction) return {};
    await receiveEvent(workspace, { ...event, skip: "the window is not full enough to be compacted" });
    await changeSession(workspace.state, key, { idle_compaction: true });
    return {};
  }
  const skip = await isEcho(call).catch(() => false) ? "the same event arrived twice" : undefined;
  const { checkpoint } = await receiveEvent(workspace, { ...event, skip });
  if (!call.subagent) await openWindow(call);
  return { checkpoint };
}
