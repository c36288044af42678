// The plugin that passes OpenCode's events to this program. It holds no path of a machine, so it can be committed.
// OpenCode 1 calls its `server` (https://opencode.ai/docs/plugins), and 2 its `setup` (/docs/build/plugins).
import { LAUNCHER } from "../host/launcher.ts";

export const EVERY_TOOL = "const EVERY_TOOL = true;";
export const FEW_TOOLS = "const EVERY_TOOL = false;";

const PLUGIN = `
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

function commandFor(event) {
  const words = ["capture", "session", "--provider", "opencode", "--event", event, ...IS_USERS ? ["--if-set-up"] : []];
  const launcher = join(homedir(), "${LAUNCHER.slice(2)}");
  const usesLauncher = IS_USERS || existsSync(launcher);
  if (process.platform !== "win32") return [usesLauncher ? launcher : "majordomus", ...words];
  // The launcher is a script for sh, and git brings one.
  const alias = usesLauncher ? "${LAUNCHER}" : "majordomus";
  return ["git", "-c", \`alias.majordomus=!\${alias}\`, "majordomus", ...words];
}

// OpenCode 2 stops its process group as it exits, and waits only three seconds. So the program starts at once, in a
// group of its own. It acts when its input closes: after the event before it, or when OpenCode is gone.
const run = (cwd, event, payload, before) =>
  new Promise((done) => {
    const [command, ...args] = commandFor(event);
    const detached = process.platform !== "win32";
    const child = spawn(command, args, { cwd, detached, windowsHide: true, stdio: ["pipe", "pipe", "ignore"] });
    let reply = "";
    child.on("error", () => done("")).on("close", (status) => done(status === 0 ? reply.trim() : ""));
    child.stdout.setEncoding("utf8").on("data", (text) => reply += text);
    child.stdin.on("error", () => {}).write(JSON.stringify({ cwd, ...payload }));
    before.then(() => {
      child.stdin.end();
      setTimeout(() => (child.kill(), done("")), 10_000).unref();
    });
  }).catch(() => "");

// One conversation with the user. A subagent has none.
class Session {
  last = Promise.resolve();
  fill = {};
  windows = {};
  isBriefed = false;

  constructor(id, folder) {
    Object.assign(this, { id, folder });
  }

  // Events are sent in turn, since OpenCode does not wait for all of them.
  send(event, hook_event_name, more) {
    const payload = { session_id: this.id, hook_event_name, fill: this.fill, ...more };
    return this.last = run(this.folder, event, payload, this.last);
  }

  // What goes with every request to the model: the briefing, and the news that came with prompts since.
  async texts() {
    if (!this.isBriefed) {
      Object.assign(this, { isBriefed: true, fill: {} });
      this.told = [this.send("start", "SessionStart")];
    }
    return (await Promise.all(this.told)).filter(Boolean);
  }

  async prompt(prompt) {
    await this.texts();
    this.told.push(await this.send("turn", "UserPromptSubmit", { prompt }));
  }

  afterTool(tool_name, input, shell_variables) {
    const isList = tool_name === "todowrite";
    if (!isList && !EVERY_TOOL && !shell_variables) return "";
    return this.send("turn", "PostToolUse", { tool_name, tool_input: isList ? input : {}, shell_variables });
  }

  count({ input, output, cache }, model) {
    if (output > 0) this.fill = { used: input + output + cache.read + cache.write, window: this.windows[model] };
  }

  stop() {
    const last_assistant_message = this.reply;
    Object.assign(this, { reply: undefined, isCompacting: false });
    return this.send("turn", "Stop", { last_assistant_message });
  }

  end() {
    if (this.reply) this.stop();
    return this.send("end", "SessionEnd", { reason: "exit" });
  }
}

const windowOf = (model) => model?.limit?.input || model?.limit?.context;

function end(sessions, id) {
  const session = sessions.get(id);
  sessions.delete(id);
  return session?.end();
}

const endAll = (sessions) => Promise.all([...sessions.keys()].map((id) => end(sessions, id)));

// OpenCode 1.
async function server({ directory }) {
  const sessions = new Map();
  const subagents = new Set();
  return {
    async "chat.message"({ sessionID: id }, { parts = [] } = {}) {
      if (subagents.has(id)) return;
      if (!sessions.has(id)) sessions.set(id, new Session(id, directory));
      const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
      await sessions.get(id).prompt(typed.map(({ text }) => text).join("\\n"));
    },
    async "experimental.text.complete"({ sessionID }, { text }) {
      const session = sessions.get(sessionID);
      // What the model writes during a compaction is its summary.
      if (session && !session.isCompacting && text.trim()) session.reply = text;
    },
    async "experimental.chat.system.transform"({ sessionID, model }, { system }) {
      const session = sessions.get(sessionID);
      if (!session) return;
      session.windows[model.id] = windowOf(model);
      system.push(...await session.texts());
    },
    async "tool.execute.after"({ sessionID, tool, args }, result) {
      const text = await sessions.get(sessionID)?.afterTool(tool, args);
      if (!text) return;
      // The result of an MCP tool is a list of parts.
      if (Array.isArray(result.content)) result.content.push({ type: "text", text });
      else result.output += \`\\n\\n\${text}\`;
    },
    async "experimental.session.compacting"({ sessionID }) {
      const session = sessions.get(sessionID);
      if (session) await Object.assign(session, { isCompacting: true }).send("compact", "PreCompact");
    },
    async "shell.env"({ sessionID }, { env }) {
      if (sessions.has(sessionID)) env.MAJORDOMUS_OPENCODE_SESSION = sessionID;
    },
    async event({ event: { type, properties: { sessionID, info } = {} } }) {
      const session = sessions.get(sessionID ?? info?.sessionID);
      if (type === "session.created" && info.parentID) subagents.add(info.id);
      if (type === "session.deleted") await end(sessions, info.id);
      if (!session) return;
      if (type === "message.updated" && info.tokens && !info.summary) session.count(info.tokens, info.modelID);
      if (type === "session.compacted") Object.assign(session, { isCompacting: false, isBriefed: false });
      if (type === "session.idle") await session.stop();
    },
    dispose: () => endAll(sessions),
  };
}

// Keeps the briefing's word that the model has our tools in OpenCode 2. Gives a function to call after a briefing.
async function offerTools({ mcp, tool }) {
  let isStopped = false;
  await mcp.transform((servers) => {
    if (!servers.get("majordomus")) return;
    servers.update("majordomus", (entry) => {
      // Otherwise only a script can call them, and beside another server's tools not all are shown.
      entry.codemode ??= false;
      if (isStopped) entry.disabled = true;
    });
  });
  // A server that started before \`majordomus setup\` ran here has no tools, and would outlast many sessions.
  return async () => {
    const ours = (await mcp.list()).data.find(({ name }) => name === "majordomus");
    if (ours?.status.status !== "connected" || (await tool.list()).some(({ id }) => id.startsWith("majordomus_"))) return;
    for (isStopped of [true, false]) await mcp.reload();
  };
}

// OpenCode 2 calls this once for each folder that its server works in.
async function setup(opencode) {
  const { directory } = opencode.location;
  const sessions = new Map();
  const scripts = new Set();
  const seenVariables = new Set();
  const newVariables = [];
  const checkTools = await offerTools(opencode);
  let toolsChecked;

  // A hook runs only for this folder's sessions. One may come in mid-turn, after a move or a reload.
  async function sessionOf(sessionID) {
    const isNew = !sessions.has(sessionID) && !(await opencode.session.get({ sessionID }).catch(() => {}))?.parentID;
    if (isNew && !sessions.has(sessionID)) sessions.set(sessionID, new Session(sessionID, directory));
    return sessions.get(sessionID);
  }

  await opencode.session.hook("prompt", async ({ sessionID, prompt }) => {
    const session = await sessionOf(sessionID);
    await session?.prompt(prompt.text);
    if (IS_USERS && (await session?.texts())?.length) await (toolsChecked ??= checkTools().catch(() => {}));
  });
  await opencode.session.hook("context", async ({ sessionID, model, system }) => {
    const session = await sessionOf(sessionID);
    if (!session) return;
    session.model = \`\${model.providerID}/\${model.id}\`;
    const models = session.windows[session.model] ? undefined : await opencode.model.list().catch(() => {});
    for (const each of models?.data ?? []) session.windows[\`\${each.providerID}/\${each.id}\`] = windowOf(each);
    system.push(...(await session.texts()).map((text) => ({ type: "text", text })));
  });
  await opencode.session.hook("compaction", async ({ sessionID }) => {
    const session = sessions.get(sessionID);
    if (session) await Object.assign(session, { isBriefed: false }).send("compact", "PreCompact");
  });
  // A command gets its terminal's variables, which the server may lack. The program must know the secrets among them.
  await opencode.shell.hook("create.before", ({ env }) => {
    for (const [name, value] of Object.entries(env)) {
      const pair = \`\${name}=\${value}\`;
      if (value !== process.env[name] && !seenVariables.has(pair)) newVariables.push([name, value]);
      seenVariables.add(pair);
    }
  });
  // The calls that a script makes share its id, and the model sees only the script's own result.
  await opencode.tool.hook("execute.before", ({ tool, id }) => {
    if (tool === "execute") scripts.add(id);
  });
  await opencode.tool.hook("execute.after", async (call) => {
    if (call.tool === "execute") scripts.delete(call.id);
    const session = sessions.get(call.sessionID);
    if (!session || call.status !== "completed" || scripts.has(call.id)) return;
    const text = await session.afterTool(call.tool, call.input, newVariables[0] && newVariables.splice(0));
    if (!text) return;
    const { content = [] } = call.result;
    const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
    call.result = { ...call.result, content: [...parts, { type: "text", text }] };
  });

  // These come from every folder.
  function hear({ type, data }) {
    const session = sessions.get(data?.sessionID);
    if (!session) return;
    if (type === "session.text.ended" && data.text.trim()) session.reply = data.text;
    if (type === "session.step.ended") session.count(data.tokens, session.model);
    if (/^session\\.execution\\.(succeeded|failed|interrupted)$/.test(type)) session.stop();
    if (type === "session.moved" && data.location.directory !== directory) sessions.delete(session.id);
    if (type === "session.deleted" || type === "session.archived") end(sessions, session.id);
  }

  const listening = new AbortController();
  (async () => {
    for await (const event of opencode.event.subscribe({ signal: listening.signal })) hear(event);
  })().catch(() => {});
  return async () => {
    listening.abort();
    await endAll(sessions);
  };
}

// The two ids let the user's plugin load beside a checkout's.
export default { id: IS_USERS ? "majordomus-user" : "majordomus", server, setup };
`;

export function pluginText(place: "checkout" | "user"): string {
  const isUsers = place === "user";
  return [
    `// Written by \`majordomus ${isUsers ? "setup" : "capture install"}\`. It passes OpenCode's events to`,
    "// `majordomus capture session --provider opencode --event start`, and so on, and gives the model the replies.",
    "",
    "// Whether every tool call is passed on, or only those that change the to-do list.",
    isUsers ? EVERY_TOOL : FEW_TOOLS,
    "// Whether this is in the user's own settings, and so acts only in clones where `majordomus setup` has run.",
    `const IS_USERS = ${isUsers};`,
    PLUGIN,
  ].join("\n");
}
