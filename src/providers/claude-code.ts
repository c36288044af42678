// https://code.claude.com/docs/en/hooks
import type { Variables } from "../host/git/variables.ts";
import { CLAUDE_NAMES, envelope, nestedEntry, nestedEvents, readNested } from "./nested.ts";
import { type Fill, firstText, member, type Provider, tokens } from "./provider.ts";

const WINDOW = 200_000;
const LONG_WINDOW = 1_000_000;

const LONG_MODELS = /claude-(opus-4-[7-9]|[a-z]+-[5-9])\b|\[1m\]/;

/** The transcript names the model but not its window. */
function windowOf(model: string, used: number, variables: Variables): number {
  const isLong = used > WINDOW || LONG_MODELS.test(model) && !variables.CLAUDE_CODE_DISABLE_1M_CONTEXT;
  return Math.min(isLong ? LONG_WINDOW : WINDOW, Number(variables.CLAUDE_CODE_AUTO_COMPACT_WINDOW) || Infinity);
}

function readRow(row: unknown, variables: Variables): Fill | null | undefined {
  if (member(row, "isSidechain") === true) return undefined;
  if (member(row, "subtype") === "compact_boundary") return null;
  if (member(row, "type") !== "assistant") return undefined;
  const used = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"]
    .reduce((sum, part) => sum + tokens(member(row, "message", "usage", part)), 0);
  // The client writes rows of its own, such as an API error, with a usage of zero.
  if (used === 0) return undefined;
  return { used, window: windowOf(firstText(member(row, "message", "model")) ?? "", used, variables) };
}

export const claudeCode: Provider = {
  name: "claude-code",
  title: "Claude Code",
  signs: { paths: [".claude", "CLAUDE.md"], home: ".claude" },
  wiring: {
    file: ".claude/settings.json",
    localFile: ".claude/settings.local.json",
    events: nestedEvents(CLAUDE_NAMES, "PreCompact"),
    // Naming a timeout also lifts the 1.5 seconds that an end hook would get.
    entry: (command) => nestedEntry(command, 10),
    serverFile: ".mcp.json",
  },
  approval: "Start claude here and accept its question about trusting the folder; /hooks lists what it loaded.",
  read: (payload) => readNested(payload, CLAUDE_NAMES),
  orderly: ["clear", "logout", "prompt_input_exit"],
  hears: ["prompt", "tool", "stop"],
  // At a stop the envelope earns another turn, as `decision: block` would, but is not shown as an error.
  reply: (text, at) => at === "start" ? text : envelope(CLAUDE_NAMES[at], text),
  gauge: { marks: ["\"usage\"", "\"compact_boundary\""], read: readRow },
};
