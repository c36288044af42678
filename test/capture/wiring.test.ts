// What an install writes for each platform and feature, and what it does with the entries of an earlier one.
import { Buffer } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { claudeWindow } from "../../src/agents/claude-window.ts";
import { EARLIER_SERVER_COMMANDS, hookCommand, serverCommand } from "../../src/agents/hook-command.ts";
import { providerNamed, PROVIDERS } from "../../src/agents/index.ts";
import { isOutdatedPlugin, withUserPlugin } from "../../src/agents/opencode-plugin.ts";
import { hearsFewTools, withHooks } from "../../src/agents/settings/hooks.ts";
import { withoutServer, withServer } from "../../src/agents/settings/server.ts";
import { Agent } from "../support/agents.ts";
import { ROOT } from "../support/shared.ts";
import { World } from "../support/world.ts";

const world = new World();
const [claude, codex] = ["claude-code", "codex"].map(providerNamed);
const hooks = (provider, text, everyTool, platform = "linux") =>
  withHooks(provider, "f", text, { everyTool, platform });
const dirt = (machine) => machine.git("status", "--porcelain", "--untracked-files=all");

test("the hook after a tool is narrow until a feature needs every call, and is never narrowed again", () => {
  for (const provider of PROVIDERS.filter(({ name }) => name !== "cursor")) {
    const narrow = hooks(provider, undefined, false);
    const wide = hooks(provider, narrow, true);
    assert.equal([narrow, wide].map((text) => hearsFewTools(provider, "f", text)), [true, false], provider.name);
    assert.equal([hooks(provider, wide, false), hooks(provider, undefined, true)], [wide, wide]);
  }
  const tuned = hooks(codex, undefined, false).replace("update_plan", "update_plan|Bash");
  assert.is(hooks(codex, tuned, true), tuned);
});

test("Cursor's hook after a tool has no matcher, and installing again drops an earlier release's", () => {
  const machine = world.clone("matcher");
  machine.json("capture install --provider cursor");
  const read = () => JSON.parse(machine.read(".cursor/hooks.json"));
  const [fresh, earlier] = [read(), read()];
  assert.equal(Object.keys(fresh.hooks.postToolUse[0]), ["command", "timeout"]);
  earlier.hooks.postToolUse[0].matcher = "TodoWrite";
  machine.write(".cursor/hooks.json", JSON.stringify(earlier));
  assert.match(machine.run("capture status").stdout, "does not run after every tool");
  machine.json("capture install --provider cursor");
  assert.equal(read(), fresh);
});

test("an earlier release's server entry is brought up to date around what the user added; an edited command stays", () => {
  const json = (server) => JSON.stringify({ mcpServers: { majordomus: { ...server, env: { A: "1" } } } });
  const toml = ({ command, args }) =>
    `[mcp_servers.majordomus]\ncommand = "${command}"\nargs = ["${args.join("\", \"")}"]\nstartup_timeout_sec = 30\n`;
  for (const [{ wiring }, form, plain] of [[claude, json, JSON.parse], [codex, toml, String]]) {
    for (const [earlier, platform] of EARLIER_SERVER_COMMANDS.flatMap((one) => [[one, "linux"], [one, "win32"]])) {
      const now = withServer(wiring, form(earlier), platform);
      assert.equal(plain(now), plain(form(serverCommand(platform))));
      assert.is(withServer(wiring, now, "linux"), now);
      assert.is(withoutServer(wiring, now), undefined);
    }
    const edited = form({ command: "sh", args: ["-c", "exec majordomus mcp"] });
    assert.is(withServer(wiring, edited, "linux"), edited);
  }
});

for (const platform of ["linux", "win32"]) {
  test(`the server of ${platform} offers the daily tools in 8,000 bytes`, () => {
    const machine = world.clone(`server-${platform}`);
    machine.json("capture install --provider claude-code");
    const { command, args } = serverCommand(platform);
    const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" })}\n`;
    const { stdout, status, json: { result: { tools } } } = machine.exec([command, ...args], { input });
    assert.equal([status, Buffer.byteLength(stdout) <= 8000], [0, true]);
    assert.equal(
      tools.map(({ name }) => name.replace("majordomus_", "")).sort(),
      ["arrive", "checkpoint", "context", "done", "handover", "leave", "search", "status"],
    );
    assert.ok(tools.every(({ annotations }) => annotations.destructiveHint === false));
  });
}

test("a hook for Windows starts git, holds nothing that its shells read differently, and runs", () => {
  const machine = world.clone("windows");
  const commands = PROVIDERS.map((provider) => hookCommand(provider, "start", "win32"));
  for (const command of commands) assert.match(command, /^git -c "[^"$%`^]+" majordomus$/);
  const start = () => {
    const input = new Agent("codex", machine).payload("start");
    return machine.exec(["sh", "-c", commands[1]], { input }).json.hookSpecificOutput.additionalContext;
  };
  machine.barePath();
  assert.match(start(), "not installed");
  machine.json("capture install --provider codex");
  assert.match(start(), "Majordomus briefing");
  const adapted = hooks(codex, hooks(codex, undefined, false), false, "win32");
  assert.equal([adapted, hooks(codex, adapted, false)], Array(2).fill(hooks(codex, undefined, false, "win32")));
  const [entry] =
    JSON.parse(hooks(PROVIDERS[4], hooks(PROVIDERS[4], undefined, false), false, "win32")).hooks.sessionStart;
  assert.is(entry.powershell, commands[4]);
});

test("--local adds what the committed hooks lack, and uninstall --local takes only that away", () => {
  const machine = world.clone("both");
  machine.json("capture install --provider claude-code,codex");
  machine.commit();
  const excluded = machine.read(".git/info/exclude");
  const { stdout, stderr } = machine.run("capture install --provider claude-code,codex,opencode --local --auto-sync");
  assert.match(stdout, "A new worktree");
  assert.match(stderr, /^warning: \.codex\/hooks\.json is committed[^\n]+\n$/);
  assert.equal(Object.keys(JSON.parse(machine.read(".claude/settings.local.json")).hooks), ["PostToolUse"]);
  const warned = machine.json("capture status").findings.filter(({ check }) => check.endsWith(".wiring"));
  assert.equal(warned.map(({ check }) => check), ["capture.codex.wiring"]);
  machine.git("config", "majordomus-continuity.autoResume", "true");
  machine.json("capture uninstall --local");
  assert.equal([dirt(machine), machine.read(".git/info/exclude")], ["", excluded]);
  assert.not(
    [".opencode", "opencode.json", ".claude/settings.local.json"].some((path) => existsSync(machine.path(path))),
  );
  assert.not.match(machine.git("config", "--local", "--list"), /autosync|autoresume/);
});

test("Claude Code's window follows what it states, the model that was chosen, and its settings", () => {
  const machine = world.machine("window");
  const around = { transcript: machine.path("transcript"), top: machine.dir, variables: machine.env };
  const window = (more) => claudeWindow({ used: 150_000, model: "claude-sonnet-4-5-20250929" }, { ...around, ...more });
  assert.equal([window(), window({ stated: 500_000 })], [200_000, 500_000]);
  machine.write(
    "transcript",
    `${JSON.stringify({ attachment: { type: "model", identity: { modelId: "claude-sonnet-4-5[1m]" } } })}\n`,
  );
  assert.is(window(), 1_000_000);
  machine.at(machine.home).write(".claude/settings.json", JSON.stringify({ autoCompactWindow: 400_000 }));
  assert.is(window(), 400_000);
  const own = { autoCompactWindow: 250_000, modelSettings: { "claude-sonnet-4-5": { autoCompactWindow: 300_000 } } };
  machine.write(".claude/settings.json", JSON.stringify(own));
  assert.is(window(), 300_000);
});

test("the store's commits are by git's identity where it has one", () => {
  const machine = new World().clone("identity");
  const committer = (state) => {
    machine.json(["leave", "--objective", "Ship it.", "--state", state, "--next", "Test it."]);
    return machine.git("log", "-1", "--format=%ae %ce", "refs/majordomus/continuity");
  };
  assert.is(committer("Begun."), "majordomus@invalid majordomus@invalid");
  machine.at(machine.home).write(".gitconfig", "[user]\nname = Dev\nemail = dev@example.com\n");
  assert.is(committer("Further."), "dev@example.com dev@example.com");
});

test("an earlier release's matcher and plugin are brought up to date, unless the user has changed them", () => {
  const opencode = providerNamed("opencode");
  const plugins = ["earlier-opencode-plugin", "opencode-1-plugin"]
    .map((name) => readFileSync(join(ROOT, `test/fixtures/${name}.txt`), "utf8"));
  const settings = hooks(claude, undefined, false).replace("|ExitPlanMode", "");
  for (const [provider, earlier] of [[claude, settings], ...plugins.map((plugin) => [opencode, plugin])]) {
    assert.ok(hearsFewTools(provider, "f", earlier));
    for (const wide of [false, true]) assert.is(hooks(provider, earlier, wide), hooks(provider, undefined, wide));
  }
  for (const plugin of plugins) {
    assert.is(hooks(opencode, plugin.replaceAll("\n", "\r\n"), false), hooks(opencode, undefined, false));
    assert.is(hooks(opencode, plugin.replace("TOOL = false", "TOOL = true"), false), hooks(opencode, undefined, true));
    assert.is(hooks(opencode, `${plugin}// Mine.\n`, false), `${plugin}// Mine.\n`);
    assert.is(withUserPlugin(`${plugin}// Mine.\n`), `${plugin}// Mine.\n`);
    assert.ok(isOutdatedPlugin(plugin));
  }
  const others = [hooks(opencode, undefined, false), withUserPlugin(undefined), "export const Mine = 1;", undefined];
  assert.equal(others.filter(isOutdatedPlugin), []);
});

test.run();
