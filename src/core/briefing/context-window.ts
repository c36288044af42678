// When to ask an agent for a handover, and in what words.
import type { SharedSettings } from "../settings/defaults.ts";
import { askToSave, type Reach } from "./phrases.ts";

/** The count of tokens past which the agent is asked. */
export function fillLine(usable: number, { share, headroom }: SharedSettings["fill"]): number {
  return Math.max(usable / 2, Math.min(usable * share, usable - headroom));
}

export function handoverRequest(used: number, usable: number, reach: Reach): string {
  const request =
    `The context window is ${Math.min(100, Math.round(100 * used / usable))}% full, and this project asks `
    + "for a handover before it fills. Read the live state (git status, git diff), then save one";
  return [
    ...askToSave(request, reach),
    "Write it for a worker who has not seen this conversation. "
    + "Then stop, and tell the user that a new session will start from it.",
  ].join("\n");
}
