// Decides whether a hook in the middle of a session has to make up for that session's start.

/** How far a session's briefing has come: its start is running, it may have missed the model, or it has reached it. */
export const BRIEFING_STAGES = ["begun", "owed", "given"] as const;

interface Seen {
  moment: "prompt" | "tool" | "stop";
  /** What this hook prints reaches the model. */
  isHeard: boolean;
  /** Not kept for a start that its agent waits for. */
  briefing?: typeof BRIEFING_STAGES[number];
  /** The session is open here, or has come from another checkout. */
  hasBegun: boolean;
  /** Nothing tells this call from that of another session's subagent, which gets no prompt. */
  mayBeSubagent: boolean;
}

/** Both open the session if it is not open. `open` leaves the briefing to a hook that the model hears. */
export type LateStart = "open" | "brief";

export function decideLateStart({ moment, isHeard, briefing, hasBegun, mayBeSubagent }: Seen): LateStart | undefined {
  // A stop may come after the end, and a reply to it would set the agent going again.
  if (moment === "stop") return undefined;
  const isOwed = briefing === "begun" || briefing === "owed";
  // Only a prompt takes up a session that has ended.
  const isUnseen = !hasBegun && (moment === "prompt" || briefing === undefined && !mayBeSubagent);
  if (!isOwed && !isUnseen) return undefined;
  return isHeard ? "brief" : "open";
}
