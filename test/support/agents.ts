// The payloads that each coding agent documents, and a stand-in that sends them to the built command.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "uvu/assert";
import { providerNamed } from "../../src/agents/index.ts";

const nested = (names, reason, more = {}) => ({ id, cwd, transcript }) => {
  const common = (at) => ({ session_id: id, transcript_path: transcript, cwd, hook_event_name: names[at], ...more });
  return {
    start: { ...common(0), source: "startup" },
    compact: { ...common(1), trigger: "manual" },
    end: { ...common(2), reason },
    prompt: { ...common(3), prompt: "a private prompt" },
    tool: { ...common(4), tool_name: "Bash", tool_input: { command: "ls" }, tool_response: "a private result" },
    stop: { ...common(5), stop_hook_active: false },
  };
};

const CLAUDE = ["SessionStart", "PreCompact", "SessionEnd", "UserPromptSubmit", "PostToolUse", "Stop"];
const GEMINI = ["SessionStart", "PreCompress", "SessionEnd", "BeforeAgent", "AfterTool", "AfterAgent"];

/** Copilot's payloads do not name their event. */
const COPILOT_EVENTS = {
  start: "sessionStart",
  compact: "preCompact",
  end: "sessionEnd",
  tool: "postToolUse",
  stop: "agentStop",
};

export const PAYLOADS = {
  "claude-code": nested(CLAUDE, "prompt_input_exit"),
  codex: nested(CLAUDE, "other", { model: "gpt-5" }),
  gemini: nested(GEMINI, "exit", { timestamp: "2026-11-02T09:30:00.000Z" }),
  cursor({ id, cwd }) {
    const common = { conversation_id: id, cursor_version: "2.4.0", workspace_roots: [cwd], transcript_path: null };
    return {
      start: { ...common, hook_event_name: "sessionStart", session_id: id, is_background_agent: false },
      compact: { ...common, hook_event_name: "preCompact", trigger: "auto", context_usage_percent: 85 },
      end: { ...common, hook_event_name: "sessionEnd", session_id: id, reason: "user_close" },
      prompt: { ...common, hook_event_name: "beforeSubmitPrompt", prompt: "a private prompt", attachments: [] },
      tool: { ...common, hook_event_name: "postToolUse", tool_name: "Shell", tool_output: "a private result" },
      stop: { ...common, hook_event_name: "stop", status: "completed", loop_count: 0 },
    };
  },
  copilot({ id, cwd, transcript }) {
    const common = { sessionId: id, timestamp: 1793611800000, cwd };
    return {
      start: { ...common, source: "new", initialPrompt: "a private prompt" },
      compact: { ...common, transcriptPath: transcript, trigger: "auto" },
      end: { ...common, reason: "user_exit" },
      prompt: { ...common, prompt: "a private prompt" },
      tool: { ...common, toolName: "bash", toolArgs: {}, toolResult: { textResultForLlm: "a private result" } },
      stop: { ...common, transcriptPath: transcript, stopReason: "end_turn" },
    };
  },
};

/** A transcript row that says how many tokens are in use. */
export const USAGE_ROWS = {
  "claude-code": (used, model = "claude-sonnet-4-5") => ({
    type: "assistant",
    message: {
      model,
      content: "a private answer",
      usage: { input_tokens: 4, cache_creation_input_tokens: 6, cache_read_input_tokens: used - 10, output_tokens: 9 },
    },
  }),
  codex: (used) => ({
    type: "event_msg",
    payload: {
      type: "token_count",
      info: {
        total_token_usage: { total_tokens: 9e6 },
        last_token_usage: { total_tokens: used },
        model_context_window: 258_400,
      },
    },
  }),
  gemini: (used) => ({
    type: "gemini",
    content: "a private answer",
    tokens: { input: used, output: 9, total: used + 9 },
  }),
};

export class Agent {
  constructor(name, machine, id = `${name}-1`) {
    Object.assign(this, { name, machine, id, transcript: join(machine.home, `${id}.jsonl`) });
  }

  arguments(at, via = this.name) {
    return `capture session --provider ${via} --event ${["start", "compact", "end"].includes(at) ? at : "turn"}`;
  }

  payload(at, changes = {}) {
    const payloads = PAYLOADS[this.name]({ id: this.id, cwd: this.machine.dir, transcript: this.transcript });
    return JSON.stringify({ ...payloads[at], ...changes });
  }

  /** What the hook printed. `via` names the agent whose settings held the hook. */
  send(at, changes = {}, { via, ...options } = {}) {
    const { status, stdout, stderr } = this.machine.run(this.arguments(at, via), {
      input: this.payload(at, changes),
      ...options,
    });
    assert.equal([status, stderr], [0, ""]);
    return stdout;
  }

  /** The command in the settings of the `user` or of the `checkout`, which is at `top`. */
  installed(at, whose = "user", top = this.machine.dir) {
    const { wiring, user } = providerNamed(this.name);
    const file = whose === "user" ? user.files(this.machine.env).hooks : join(top, wiring.file);
    const event = JSON.parse(this.payload(at)).hook_event_name ?? COPILOT_EVENTS[at];
    const hooks = JSON.parse(readFileSync(file, "utf8")).hooks[event].flatMap((entry) => entry.hooks ?? entry);
    return hooks.map(({ command, bash }) => command ?? bash).find((command) => command.includes("majordomus"));
  }

  /** What that command prints when a shell runs it, as an agent has it done. */
  runInstalled(at, whose = "user", { changes, top, ...options } = {}) {
    const input = this.payload(at, changes);
    const { status, stdout, stderr } = this.machine.exec(["sh", "-c", this.installed(at, whose, top)], {
      input,
      ...options,
    });
    assert.equal([status, stderr], [0, ""]);
    return stdout;
  }

  record(...rows) {
    appendFileSync(this.transcript, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  }

  fill(...figures) {
    this.record(USAGE_ROWS[this.name](...figures));
  }
}

/** The answers of the user's own MCP server to `initialize` and `tools/list`, and then to `more`. */
export function served(place, { file = ".claude.json", more = [], env } = {}) {
  const { command, args } = JSON.parse(place.at(place.home).read(file)).mcpServers.majordomus;
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const messages = [
    { id: 1, method: "initialize", params },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/list" },
    ...more,
  ];
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const { status, stdout, stderr } = place.exec([command, ...args], { input, env });
  assert.equal([status, stderr], [0, ""]);
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

/** The ledger's entries, or those of one event. */
export function ledger(machine, event) {
  const path = ".ai/local/state/ledger.jsonl";
  const entries = existsSync(machine.path(path))
    ? machine.read(path).trim().split("\n").map((line) => JSON.parse(line))
    : [];
  return entries.filter((entry) => !event || entry.event === event);
}
