// https://code.claude.com/docs/en/hooks
import { join } from "node:path";
import { claudeWindow } from "./claude-window.ts";
import {
  CLAUDE_NAMES,
  envelope,
  firstText,
  member,
  nestedEntry,
  nestedEvents,
  readNested,
  tokens,
} from "./payloads.ts";
import type { Delivery, Fill, Payload, Provider } from "./provider.ts";
import { filesIn, folderNamedBy } from "./user-files.ts";

const TOOLS = "TodoWrite|TaskCreate|TaskUpdate|EnterWorktree|ExitWorktree";

function read(payload: Payload): Delivery {
  const failed = payload.hook_event_name === "StopFailure";
  return {
    ...readNested(payload, CLAUDE_NAMES),
    // `error` is one word, such as `rate_limit`.
    ...failed && { failed, pauses: true, reason: /^\w{1,40}$/.exec(firstText(payload.error) ?? "")?.[0] },
    stated: { window: tokens(member(payload, "context_window", "context_window_size")) },
  };
}

function readRow(row: unknown): Fill | null | undefined {
  if (member(row, "isSidechain") === true) return undefined;
  if (member(row, "subtype") === "compact_boundary") return null;
  if (member(row, "type") !== "assistant") return undefined;
  const used = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"]
    .reduce((sum, part) => sum + tokens(member(row, "message", "usage", part)), 0);
  // The client writes rows of its own, such as an API error, with a usage of zero.
  if (used === 0) return undefined;
  return { used, window: 0, model: firstText(member(row, "message", "model")) };
}

export const claudeCode: Provider = {
  name: "claude-code",
  title: "Claude Code",
  signs: [".claude", "CLAUDE.md"],
  wiring: {
    file: ".claude/settings.json",
    localFile: ".claude/settings.local.json",
    events: { ...nestedEvents(CLAUDE_NAMES, "PreCompact"), StopFailure: "pause" },
    later: ["StopFailure"],
    tools: { event: CLAUDE_NAMES.tool, matcher: `${TOOLS}|ExitPlanMode`, earlier: TOOLS },
    // Naming a timeout also lifts the 1.5 seconds that an end hook would get.
    entry: (command) => nestedEntry(command, 10),
    serverFile: ".mcp.json",
  },
  user: {
    files: (variables) => ({
      ...filesIn(folderNamedBy(variables, "CLAUDE_CONFIG_DIR", ".claude"), "settings.json", ""),
      server: join(folderNamedBy(variables, "CLAUDE_CONFIG_DIR"), ".claude.json"),
    }),
    serverEditor: {
      program: "claude",
      add: (entry) => ["mcp", "add-json", "--scope", "user", "majordomus", entry],
      remove: ["mcp", "remove", "--scope", "user", "majordomus"],
    },
    approval: "Start a new session, in a folder that you have told it to trust.",
  },
  mcpClient: { name: "claude-code" },
  projectVariable: "CLAUDE_PROJECT_DIR",
  approval: "Start claude in this folder, trust it and approve the majordomus server of .mcp.json. "
    + "It reads these hooks in no subfolder: majordomus setup covers those.",
  read,
  orderly: ["clear", "resume", "logout", "prompt_input_exit"],
  hears: ["prompt", "tool", "stop"],
  // At a stop the envelope earns another turn, as `decision: block` would, but is not shown as an error.
  reply: (text, at) => at === "start" ? text : envelope(CLAUDE_NAMES[at], text),
  gauge: { marks: ["\"usage\"", "\"compact_boundary\""], read: readRow, windowOf: claudeWindow },
};
