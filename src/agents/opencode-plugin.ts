// The plugin that passes OpenCode's events to this program. It holds no path of a machine, so it can be committed.
import { markOf } from "../core/state/progress.ts";
import { plainLines } from "../core/text.ts";
import { LAUNCHER } from "../host/launcher.ts";

const EVERY_TOOL = "const EVERY_TOOL = true;";
const FEW_TOOLS = "const EVERY_TOOL = false;";

const PLUGIN = `// Written by \`majordomus capture install\`. It passes OpenCode's events to
// \`majordomus capture session --provider opencode --event start\`, and so on, and gives the model the replies.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

// Whether every tool call is passed on, or only those that change the to-do list.
${FEW_TOOLS}

function program() {
  const launcher = join(homedir(), "${LAUNCHER.slice(2)}");
  const hasLauncher = existsSync(launcher);
  if (process.platform !== "win32") return [hasLauncher ? launcher : "majordomus"];
  // The launcher is a script for sh, and git brings one.
  return ["git", "-c", \`alias.majordomus=!\${hasLauncher ? "${LAUNCHER}" : "majordomus"}\`, "majordomus"];
}

export const Majordomus = async ({ directory }) => {
  const sessions = new Map();
  const subagents = new Set();

  const run = (event, payload) =>
    new Promise((done) => {
      const [command, ...args] = [...program(), "capture", "session", "--provider", "opencode", "--event", event];
      const options = { cwd: directory, timeout: 10_000, windowsHide: true };
      const child = execFile(command, args, options, (error, reply) => done(error ? "" : reply.trim()));
      child.stdin?.on("error", () => {}).end(JSON.stringify({ cwd: directory, ...payload }));
    }).catch(() => "");

  // The events of one session are sent in turn, since OpenCode does not wait for all of them.
  function send(id, event, hook_event_name, more) {
    const session = sessions.get(id);
    if (!session) return "";
    const payload = { session_id: id, hook_event_name, fill: { ...session.fill }, ...more };
    return session.last = session.last.then(() => run(event, payload));
  }

  async function brief(id) {
    if (!sessions.has(id)) sessions.set(id, { last: Promise.resolve(), fill: {} });
    Object.assign(sessions.get(id), { news: [], briefing: await send(id, "start", "SessionStart") });
  }

  async function end(id) {
    await send(id, "end", "SessionEnd", { reason: "exit" });
    sessions.delete(id);
  }

  return {
    async "chat.message"({ sessionID: id }, { parts = [] } = {}) {
      if (subagents.has(id)) return;
      if (!sessions.has(id)) await brief(id);
      const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
      const news = await send(id, "turn", "UserPromptSubmit", { prompt: typed.map(({ text }) => text).join("\\n") });
      if (news) sessions.get(id)?.news.push(news);
    },
    async "experimental.text.complete"({ sessionID }, { text }) {
      const session = sessions.get(sessionID);
      // What the model writes during a compaction is its summary.
      if (session && !session.isCompacting && text.trim()) session.reply = text;
    },
    async "experimental.chat.system.transform"({ sessionID, model }, { system }) {
      const session = sessions.get(sessionID);
      if (!session) return;
      await session.briefed;
      session.limits = { ...session.limits, [model.id]: model.limit?.input || model.limit?.context };
      system.push(...[session.briefing, ...session.news ?? []].filter(Boolean));
    },
    async "tool.execute.after"({ sessionID, tool, args }, result) {
      const isList = tool === "todowrite";
      if (!isList && !EVERY_TOOL) return;
      const reply = await send(sessionID, "turn", "PostToolUse", { tool_name: tool, tool_input: isList ? args : {} });
      if (!reply) return;
      // The result of an MCP tool is a list of parts.
      if (Array.isArray(result.content)) result.content.push({ type: "text", text: reply });
      else result.output += \`\\n\\n\${reply}\`;
    },
    async "experimental.session.compacting"({ sessionID }) {
      if (sessions.has(sessionID)) sessions.get(sessionID).isCompacting = true;
      await send(sessionID, "compact", "PreCompact");
    },
    async "shell.env"({ sessionID }, { env }) {
      if (sessions.has(sessionID)) env.MAJORDOMUS_OPENCODE_SESSION = sessionID;
    },
    async event({ event: { type, properties: { sessionID, info } = {} } }) {
      const session = sessions.get(sessionID ?? info?.sessionID);
      if (type === "session.created" && info.parentID) subagents.add(info.id);
      if (type === "session.deleted") await end(info.id);
      if (!session) return;
      if (type === "message.updated" && info.tokens?.output > 0 && !info.summary) {
        const { input, output, cache } = info.tokens;
        session.fill = { used: input + output + cache.read + cache.write, window: session.limits?.[info.modelID] };
      }
      if (type === "session.compacted") Object.assign(session, { fill: {}, isCompacting: false, briefed: brief(sessionID) });
      if (type !== "session.idle") return;
      const last_assistant_message = session.reply;
      Object.assign(session, { reply: undefined, isCompacting: false });
      await send(sessionID, "turn", "Stop", { last_assistant_message });
    },
    async dispose() {
      await Promise.all([...sessions.keys()].map(end));
    },
  };
};
`;

export const isOurPlugin = (text: string | undefined): text is string =>
  text?.includes("majordomus capture session --provider opencode") === true;

export const pluginHearsEveryTool = (text: string): boolean => !text.includes(FEW_TOOLS);

/** The checksum of the plugin that earlier releases wrote, which passes on no prompt and no reply. */
const EARLIER_PLUGIN = "4431-2098372067";

/** A file that the user has tuned stays as it is. */
export function withPlugin(text: string | undefined, everyTool: boolean): string {
  const isTuned = text?.trim() && markOf([plainLines(text).replace(EVERY_TOOL, FEW_TOOLS)]) !== EARLIER_PLUGIN;
  const plugin = isTuned ? text! : PLUGIN;
  return everyTool || text?.includes(EVERY_TOOL) ? plugin.replace(FEW_TOOLS, EVERY_TOOL) : plugin;
}

/** The plugin in the user's own settings, which runs in every folder. A file that the user has tuned stays as it is. */
export function withUserPlugin(text: string | undefined): string {
  if (text?.trim()) return text;
  return PLUGIN.replace(FEW_TOOLS, EVERY_TOOL).replace("capture install", "setup")
    .replace("existsSync(launcher)", "true").replace("\"--event\", event]", "\"--event\", event, \"--if-set-up\"]");
}
