// Keeps track, for automatic sync, of the branch that a hook finds and of whether its agent is at work.
import type { EventName } from "../../agents/provider.ts";
import { forgetTurns, noteAtWork, noteVisit } from "../../workspace/state/activity.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { WatcherFiles } from "../../workspace/state/watcher.ts";
import type { Call } from "./call.ts";

/** Undefined where the event says nothing of it. A compaction, and the start after one, may come in mid-turn. */
function isAtWork(
  { moment, subagent, reason, failed, pauses, isMidTurn, mayRetry }: Call,
  event: EventName,
): boolean | undefined {
  if (mayRetry || event === "compact" || event === "start" && reason === "compact") return undefined;
  const goesOn = event === "turn" && !failed && !pauses && (moment !== "stop" || !!isMidTurn);
  return subagent && !goesOn ? undefined : goesOn;
}

/** State that cannot be written is for the rest of the hook to report. */
export function noteActivity(call: Call, event: EventName): Promise<void> {
  const { workspace, key } = call;
  return new LenientReader().attempt(() => {
    // What has killed the watcher, such as a restart of the machine, has killed the agents too.
    if (event === "start") forgetTurns(workspace, new WatcherFiles(workspace).wasKilled() ? "all" : "silent");
    const atWork = isAtWork(call, event);
    if (atWork !== undefined) noteAtWork(workspace, key, atWork);
    noteVisit(workspace);
  });
}
