// https://developers.openai.com/codex/hooks
import { LOCATIONS } from "../host/environment.ts";
import { CLAUDE_NAMES, envelope, member, nestedEntry, nestedEvents, readNested, tokens } from "./payloads.ts";
import type { Fill, Provider } from "./provider.ts";
import { filesIn, folderNamedBy } from "./user-files.ts";

function readRow(row: unknown): Fill | null | undefined {
  if (member(row, "type") === "compacted") return null;
  if (member(row, "payload", "type") !== "token_count") return undefined;
  const info = member(row, "payload", "info");
  // `total_token_usage` adds up the whole session, so it says nothing of the window.
  const used = tokens(member(info, "last_token_usage", "total_tokens"));
  return used > 0 ? { used, window: tokens(member(info, "model_context_window")) } : undefined;
}

export const codex: Provider = {
  name: "codex",
  title: "Codex",
  signs: [".codex"],
  wiring: {
    file: ".codex/hooks.json",
    events: nestedEvents(CLAUDE_NAMES, "PreCompact"),
    tools: { event: CLAUDE_NAMES.tool, matcher: "update_plan" },
    // An end hook may ask for 3 seconds at most.
    entry: (command, event) => nestedEntry(command, event === "end" ? 3 : 10),
    serverFile: ".codex/config.toml",
    // Codex passes on little but HOME and PATH unless it is asked.
    serverMembers: { env_vars: [...LOCATIONS, "GIT_SSH_COMMAND", "MAJORDOMUS_DEVICE_KEY"] },
  },
  user: {
    files: (variables) => filesIn(folderNamedBy(variables, "CODEX_HOME", ".codex"), "hooks.json", "config.toml"),
    approval: "Start codex and approve each hook under /hooks, once for this machine.",
  },
  mcpClient: { name: "codex-mcp-client", cutsEnvironment: true },
  approval: "Start codex here, trust the project, then approve each hook under /hooks.",
  read: (payload) => readNested(payload, CLAUDE_NAMES),
  // Its reason for an end is always `other`.
  orderly: "if_handed_over",
  hears: ["prompt", "tool", "stop"],
  reply: (text, at) =>
    at === "stop" ? JSON.stringify({ decision: "block", reason: text }) : envelope(CLAUDE_NAMES[at], text),
  gauge: { marks: ["\"token_count\"", "\"compacted\""], read: readRow },
};
