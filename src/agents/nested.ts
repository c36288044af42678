// The hook dialect that Claude Code began, and that Codex and Gemini CLI also speak.
import { type Delivery, type EventName, firstText, type Moment, type Payload } from "./provider.ts";
import { readStepChange } from "./todo-tools.ts";

/** An agent's names for the events at which it listens. */
export type Names = Record<"start" | Moment, string>;

export const CLAUDE_NAMES: Names = {
  start: "SessionStart",
  prompt: "UserPromptSubmit",
  tool: "PostToolUse",
  stop: "Stop",
};

export function nestedEvents(names: Names, compact: string): Record<string, EventName> {
  const turns = { [names.prompt]: "turn", [names.tool]: "turn", [names.stop]: "turn" } as const;
  return { [names.start]: "start", [compact]: "compact", SessionEnd: "end", ...turns };
}

export const nestedEntry = (command: string, timeout: number): object => ({
  hooks: [{ type: "command", command, timeout }],
});

export function readNested(payload: Payload, names: Names): Delivery {
  return {
    session: firstText(payload.session_id),
    folder: firstText(payload.cwd),
    transcript: firstText(payload.transcript_path),
    reason: firstText(payload.reason, payload.source),
    moment: (["prompt", "tool"] as const).find((moment) => names[moment] === payload.hook_event_name) ?? "stop",
    continued: payload.stop_hook_active === true,
    subagent: firstText(payload.agent_id) !== undefined,
    manual: payload.trigger === "manual",
    steps: readStepChange(firstText(payload.tool_name), payload.tool_input, payload.tool_response),
  };
}

export const envelope = (hookEventName: string, additionalContext: string): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } });
