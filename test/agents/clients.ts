// Runs a real client, in its own home and with a made-up key, against a mock model on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import * as assert from "uvu/assert";
import { clientProgram } from "../../scripts/lib/agent-clients.js";
import { DIALECTS } from "./dialects.ts";

const KEY = "made-up";
const STAY_OPEN = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
const RATE_LIMIT = { type: "error", error: { type: "rate_limit_error", message: "The limit is reached." } };

const interfaces = readFileSync("/proc/net/dev", "utf8").match(/\S+(?=:)/g);
assert.equal(interfaces, ["lo"], "Clients start only where there is no network. Run scripts/test-agents.");

const textOf = (home, file) => existsSync(home.path(file)) ? home.read(file) : "";

/** Keeps what `setup` has written there. */
const addSettings = (home, file, settings) =>
  home.write(file, JSON.stringify({ ...JSON.parse(textOf(home, file) || "{}"), ...settings }));

/** The name that `--provider` takes for a client. */
export const providerOf = (client) => client === "opencode2" ? "opencode" : client;

/** The model is named in a variable, which leaves the user's settings file to `setup`. */
export function openCodeVariables(url, home, settings = {}) {
  const models = { mock: { limit: { context: 200_000, output: 8000 } } };
  const mock = { npm: "@ai-sdk/openai-compatible", options: { baseURL: `${url}/v1`, apiKey: KEY }, models };
  // It tries to install its plugins' types, and with no network that must fail at once.
  home.write(".npmrc", "offline=true\n");
  return {
    OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: "mock/mock", provider: { mock }, ...settings }),
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    npm_config_offline: "true",
  };
}

/** Each writes what the client needs into `home`, and gives its arguments and environment. */
const SETUPS = {
  "claude-code": (url, prompt) => ({
    args: ["-p", prompt, "--model", "claude-sonnet-4-5", "--allowedTools", "Bash", "--permission-mode", "default"],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  }),
  gemini(url, prompt, home, project) {
    const settings = {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    };
    addSettings(home, ".gemini/settings.json", settings);
    home.write(".gemini/trustedFolders.json", JSON.stringify({ [project]: "TRUST_FOLDER" }));
    return {
      args: ["-p", prompt, "--model", "gemini-2.5-pro", "--approval-mode", "yolo"],
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
    };
  },
  codex(url, prompt, home, project) {
    const config = [
      "model = \"mock\"\nmodel_provider = \"mock\"\nmodel_context_window = 200000\ncheck_for_update_on_startup = false",
      "[analytics]\nenabled = false\n[features]\nplugins = false\n[tools.update_plan]\nenabled = true",
      `[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nenv_key = "MOCK_KEY"`,
      `[projects."${project}"]\ntrust_level = "trusted"\n`,
    ];
    const ours = /\[mcp_servers\.majordomus\][^]*/.exec(textOf(home, ".codex/config.toml")) ?? [];
    home.write(".codex/config.toml", [...config, ...ours].join("\n"));
    // The first flag is Codex's documented stand-in for a person's approval under /hooks.
    return {
      args: ["exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write", prompt],
      env: { MOCK_KEY: KEY },
    };
  },
  opencode: (url, prompt, home) => ({ args: ["run", prompt], env: openCodeVariables(url, home) }),
  opencode2: (url, prompt, home) => ({
    // Without this flag it leaves a server running.
    args: ["run", "--standalone", prompt],
    env: openCodeVariables(url, home, { experimental: { todo: true } }),
  }),
  copilot(url, prompt, home, project) {
    home.write(".copilot/config.json", JSON.stringify({ trustedFolders: [project] }));
    return {
      args: ["-p", prompt, "--allow-all-tools", "--allow-all-paths", "--no-auto-update"],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: KEY,
        COPILOT_MODEL: "gpt-4.1",
      },
    };
  },
};

/** Every string in a request, so that tests match what the model reads rather than its JSON escapes. */
const wordsOf = (value) =>
  typeof value === "object" && value ? Object.values(value).map(wordsOf).join("\n") : `${value}`;

export async function startModel(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const [, dialect] = Object.entries(DIALECTS).find(([end]) => request.url.split("?")[0].endsWith(end)) ?? [];
    if (!dialect) return response.writeHead(404).end("{}");
    const sent = JSON.parse(body);
    // A client also asks for small things of its own, such as a title, and offers no tools for those.
    const isWork = sent.tools?.length > 0;
    if (isWork) requests.push(wordsOf(sent));
    const reply = { text: "Done.", tokens: 1000, ...isWork ? await answer(requests.at(-1), requests.length) : {} };
    if (reply.limited) return response.writeHead(429, { "x-should-retry": "false" }).end(JSON.stringify(RATE_LIMIT));
    if (reply.refused) return response.writeHead(400).end("{}");
    response.writeHead(200, { "content-type": "text/event-stream" }).end(dialect(reply, sent));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, requests, url: `http://127.0.0.1:${server.address().port}` };
}

/**
 * One session of a client on `machine`. `answer(request, number)` plays the model: it gives `{command}` to use the
 * shell, `{tokens}` to say how full the window is, `{limited}` to refuse as a rate limit does, and `{refused}` for an error
 * that no client retries. The result is the
 * text of each request. With `whileOpen`, Claude Code waits for another prompt until that function is done. `exit` is
 * null for a client that is killed.
 */
export async function converse(name, machine, answer = () => ({}), options = {}) {
  const { prompt = "Carry on.", flags = [], exit = 0, whileOpen } = options;
  const { server, requests, url } = await startModel(answer);
  try {
    const { args, env } = SETUPS[name](url, prompt, machine.at(machine.home), machine.dir);
    const settings = {
      cwd: machine.dir,
      env: { ...machine.env, PWD: machine.dir, ...env },
      stdio: [whileOpen ? "pipe" : "ignore", "pipe", "pipe"],
      timeout: 300_000,
    };
    const client = spawn(clientProgram(name), [...args, ...flags, ...whileOpen ? STAY_OPEN : []], settings);
    client.stdin?.on("error", () => {}).write(
      `${JSON.stringify({ type: "user", message: { role: "user", content: prompt } })}\n`,
    );
    const meanwhile = whileOpen?.().finally(() => client.stdin.end());
    meanwhile?.catch(() => {});
    const [stdout, stderr, [status]] = await Promise.all([
      text(client.stdout),
      text(client.stderr),
      once(client, "exit"),
    ]);
    await meanwhile;
    assert.is(status, exit, `${name} ended with ${status}\n${stdout}\n${stderr}`);
    return requests;
  } finally {
    server.close().closeAllConnections();
  }
}
