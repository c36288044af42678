// https://cursor.com/docs/hooks
import { join } from "node:path";
import { homeDirectory, SERVER_FOLDER } from "../host/environment.ts";
import { firstText, member, readStepChange, saidAs } from "./payloads.ts";
import type { Payload, Provider } from "./provider.ts";
import { filesIn } from "./user-files.ts";

const isReply = ({ hook_event_name }: Payload): boolean => hook_event_name === "afterAgentResponse";
const hasFailed = ({ hook_event_name, status }: Payload): boolean => hook_event_name === "stop" && status === "error";

export const cursor: Provider = {
  name: "cursor",
  title: "Cursor",
  signs: [".cursor", ".cursorrules"],
  wiring: {
    file: ".cursor/hooks.json",
    header: { version: 1 },
    events: {
      sessionStart: "start",
      preCompact: "compact",
      sessionEnd: "end",
      postToolUse: "turn",
      stop: "turn",
      beforeSubmitPrompt: "turn",
      afterAgentResponse: "turn",
    },
    later: ["beforeSubmitPrompt", "afterAgentResponse"],
    // Its to-do tool is not among those that a matcher can name, and a missed briefing follows any tool.
    tools: { event: "postToolUse", earlier: "TodoWrite" },
    entry: (command) => ({ command, timeout: 10 }),
    serverFile: ".cursor/mcp.json",
  },
  user: {
    files: (variables) => filesIn(join(homeDirectory(variables), ".cursor"), "hooks.json", "mcp.json"),
    // It does not start a user's server in the folder that is open.
    serverMembers: { env: { [SERVER_FOLDER]: "${workspaceFolder}" } },
    approval: "Start a new conversation.",
  },
  approval: "Open this folder in Cursor, trust the workspace and start a new conversation.",
  sent: (payload) => "cursor_version" in payload,
  read: (payload) => ({
    // Only a start and an end have `session_id`.
    session: firstText(payload.conversation_id, payload.session_id),
    folder: firstText(member(payload, "workspace_roots", 0)),
    reason: firstText(payload.reason),
    moment: "tool_name" in payload ? "tool" : "prompt" in payload ? "prompt" : "stop",
    continued: false,
    subagent: false,
    manual: payload.trigger === "manual",
    steps: readStepChange(firstText(payload.tool_name), payload.tool_input, undefined),
    said: saidAs("request", payload.prompt) ?? saidAs("reply", isReply(payload) && payload.text),
    isMidTurn: isReply(payload),
    ...hasFailed(payload) && { failed: true, pauses: true, reason: "error" },
  }),
  orderly: ["completed", "user_close", "window_close"],
  startsUnawaited: true,
  hidesSubagents: true,
  hears: ["tool"],
  reply: (text) => JSON.stringify({ additional_context: text }),
};
