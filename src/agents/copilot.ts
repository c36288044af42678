// https://docs.github.com/en/copilot/reference/hooks-reference
import { firstText, saidAs } from "./payloads.ts";
import type { Delivery, Payload, Provider } from "./provider.ts";
import { filesIn, folderNamedBy } from "./user-files.ts";

/**
 * No stop follows an error that ends a turn. A failed call of the model counts although it is called recoverable, since
 * a rate limit is called so even when the client gives up. The error's own words are never read.
 */
function readError({ errorContext, recoverable }: Payload): Partial<Delivery> {
  if (errorContext === undefined) return {};
  const mayEndTurn = errorContext === "model_call" || recoverable === false && errorContext !== "tool_execution";
  if (!mayEndTurn) return { moment: "stop", isMidTurn: true };
  return { moment: "stop", failed: true, pauses: true, mayRetry: recoverable !== false, reason: "error" };
}

export const copilot: Provider = {
  name: "copilot",
  title: "GitHub Copilot CLI",
  signs: [".github/copilot-instructions.md", ".github/hooks"],
  wiring: {
    file: ".github/hooks/majordomus.json",
    header: { version: 1 },
    events: {
      sessionStart: "start",
      preCompact: "compact",
      sessionEnd: "end",
      postToolUse: "turn",
      agentStop: "turn",
      userPromptSubmitted: "turn",
      errorOccurred: "turn",
    },
    later: ["userPromptSubmitted", "errorOccurred"],
    // Copilot CLI's list is not read. This tool is that of Copilot in VS Code, which runs the same file.
    tools: { event: "postToolUse", matcher: "manage_todo_list" },
    entry: (command, _, platform) => (
      { type: "command", bash: command, ...platform === "win32" && { powershell: command }, timeoutSec: 10 }
    ),
    serverFile: ".github/mcp.json",
  },
  user: {
    files: (variables) =>
      filesIn(folderNamedBy(variables, "COPILOT_HOME", ".copilot"), "hooks/majordomus.json", "mcp-config.json"),
    approval: "Start a new session.",
  },
  approval: "Start copilot here and trust the folder. With -p, set GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true.",
  // Through Claude Code's file it writes Claude Code's fields, but adds a time and names its own transcript or none.
  sent: (payload) =>
    "sessionId" in payload
    || "timestamp" in payload && (firstText(payload.transcript_path)?.endsWith("events.jsonl") ?? true),
  read: (payload) => ({
    session: firstText(payload.sessionId, payload.session_id),
    folder: firstText(payload.cwd),
    reason: firstText(payload.reason),
    moment: "toolName" in payload || "tool_name" in payload ? "tool" : "prompt" in payload ? "prompt" : "stop",
    continued: false,
    subagent: false,
    manual: payload.trigger === "manual",
    // Its reply is only in the transcript, which is never read for words.
    said: saidAs("request", payload.prompt),
    ...readError(payload),
  }),
  orderly: ["complete", "user_exit"],
  startsBesidePrompt: true,
  hears: ["tool"],
  reply: (text) => JSON.stringify({ additionalContext: text }),
};
