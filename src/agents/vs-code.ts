// Copilot in VS Code runs the hooks in Copilot CLI's file and in Claude Code's, so nothing is installed for it alone.
// https://code.visualstudio.com/docs/copilot/customization/hooks
import { copilot } from "./copilot.ts";
import { CLAUDE_NAMES, envelope, firstText, readNested } from "./payloads.ts";
import type { Provider } from "./provider.ts";

export const vsCode: Provider = {
  ...copilot,
  // Its payloads have come with both spellings.
  sent: (payload) =>
    "hookEventName" in payload || /copilot-chat[\\/]transcripts[\\/]/i.test(firstText(payload.transcript_path) ?? ""),
  read(payload) {
    const { sessionId: session_id, hookEventName: hook_event_name } = payload;
    const delivery = readNested({ session_id, hook_event_name, ...payload }, CLAUDE_NAMES);
    // It has no event for the end of a session.
    return { ...delivery, pauses: delivery.moment === "stop" };
  },
  reply: (text, at) => envelope(CLAUDE_NAMES[at], text),
};
