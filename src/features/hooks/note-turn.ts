import { keepsQuotes } from "../../host/settings/personal.ts";
import { readSession } from "../../workspace/state/agent-sessions.ts";
import type { Call } from "./call.ts";

/** Runs quotes.ts only where it has something to do, since most hooks have not. A subagent's words are not kept. */
export async function noteTurn(call: Call, isLast = false): Promise<void> {
  const { workspace, key, moment, said, subagent } = call;
  if (subagent) return;
  const { turn } = readSession(workspace.state, key);
  const mayEndOrMove = turn && !turn.is_over && (moment !== "tool" || turn.branch !== workspace.stateKey);
  if (mayEndOrMove || (said || moment === "prompt") && keepsQuotes(workspace.config)) {
    await (await import("./quotes.ts")).followConversation(call, isLast);
  }
}
