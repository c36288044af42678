import { parse } from "jsonc-parser";
import { existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent } from "../support/agents.ts";
import { World } from "../support/world.ts";

const world = new World();
const ALL = "capture install --provider claude-code,codex,gemini --provider cursor --provider copilot";
const CLAUDE = "capture install --provider claude-code";
const dirt = (machine) => machine.git("status", "--porcelain", "--untracked-files=all");
const states = (machine) => machine.json("capture status").agents.map(({ state }) => state);

const OWN = {
  ".claude/settings.json": [
    "\ufeff{",
    "\t// Ours, by hand.",
    "\t\"permissions\": { \"allow\": [\"Bash(ls)\"] },",
    "\t\"hooks\": {",
    "\t\t\"FutureEvent\": [{ \"hooks\": [{ \"type\": \"prompt\" }] }],",
    "\t\t\"Stop\": [",
    "\t\t\t{ \"hooks\": [{ \"type\": \"command\", \"command\": \"make lint\" }] } // before every stop",
    "\t\t],",
    "\t},",
    "}",
  ].join("\r\n"),
  ".mcp.json": "{\n    \"mcpServers\": {\n        \"docs\": { \"command\": \"docs\" }\n    }\n}\n",
  ".codex/config.toml": "# Ours.\nmodel = \"gpt-5\"\n\n[mcp_servers.docs]\ncommand = \"docs\"\n",
};

test("installing twice adds once and keeps all else; uninstalling gives back the same bytes", () => {
  const machine = world.clone("round");
  machine.commit(OWN);
  assert.is(machine.json(ALL).changes.length, 10);
  const { hooks, permissions } = parse(machine.read(".claude/settings.json").slice(1));
  assert.equal([permissions, hooks.FutureEvent.length, hooks.Stop.length], [{ allow: ["Bash(ls)"] }, 1, 2]);
  assert.match(machine.read(".claude/settings.json"), "\"make lint\" }] }, // before every stop\r\n\t\t\t{\r\n");
  assert.equal(machine.json(ALL).changes, []);
  assert.equal(machine.json("capture status").agents.map(({ mcp }) => mcp), [...Array(5).fill(true), false]);
  assert.is(machine.exec(["grep", "-rE", `${world.root}|npx|dist/`, "--exclude-dir=.git", "."]).status, 1);
  assert.is(machine.json("capture uninstall --dry-run").changes.length, 9);
  machine.json("capture uninstall");
  assert.is(dirt(machine), "");
  assert.equal(readdirSync(machine.dir).sort(), [".claude", ".codex", ".git", ".mcp.json", "README.md"]);
});

test("our hooks are known by their command, also inside a group of the user's", () => {
  const machine = world.clone("known");
  const mine = { type: "command", command: "make lint" };
  const ours = { type: "command", command: "majordomus capture session --provider claude-code --event turn" };
  machine.write(".claude/settings.json", JSON.stringify({ hooks: { Stop: [{ hooks: [mine, ours] }] } }));
  assert.is(states(machine)[0], "incomplete");
  machine.json(`${CLAUDE},gemini`);
  assert.equal(JSON.parse(machine.read(".claude/settings.json")).hooks.Stop, [{ hooks: [mine, ours] }]);
  machine.json("capture uninstall --provider claude-code");
  assert.equal(JSON.parse(machine.read(".claude/settings.json")), { hooks: { Stop: [{ hooks: [mine] }] } });
  assert.equal(states(machine).slice(0, 3), ["not_installed", "not_installed", "configured"]);
});

test("Codex's table goes whole, with what the user added to it, and the next table keeps its comment", () => {
  const machine = world.clone("table");
  machine.json("capture install --provider codex");
  const next = "\n# The docs.\n[mcp_servers.docs]\ncommand = \"docs\"\n";
  machine.write(
    ".codex/config.toml",
    `${machine.read(".codex/config.toml")}# Slow disk.\nstartup_timeout_sec = 30\n${next}`,
  );
  machine.json("capture uninstall");
  assert.is(machine.read(".codex/config.toml"), next);
});

test("a dry run and a refusal both change nothing anywhere", () => {
  const machine = world.clone("refused");
  assert.match(
    machine.run(`${ALL} --dry-run --auto-sync --ask-before-full`).stdout,
    /would create +\.cursor\/hooks\.json/,
  );
  for (
    const [file, text, said] of [
      [".cursor/hooks.json", "{\n  \"token\": hunter2\n}", ".cursor/hooks.json, line 2: this is not valid JSON"],
      [".cursor/hooks.json", "{ \"hooks\": { \"stop\": \"make\" } }", "hooks.stop must be a list"],
      [".codex/config.toml", "mcp_servers = { docs = { command = \"docs\" } }\n", "lists MCP servers inline"],
    ]
  ) {
    machine.commit({ [file]: text });
    const { status, stderr } = machine.run(`${ALL} --auto-sync`);
    assert.is(status, 10);
    assert.match(stderr, said);
    assert.not.match(stderr, "hunter2");
    assert.is(dirt(machine), "");
  }
  assert.equal(readdirSync(machine.home), []);
  assert.not.ok(machine.json("capture status").auto_sync);
});

test("a linked file stays a link, and a committed link may not lead out of the checkout", () => {
  const machine = world.clone("linked");
  const home = machine.at(machine.home);
  home.write("dotfiles/claude.json", "{}\n");
  mkdirSync(machine.path(".claude"));
  symlinkSync(home.path("dotfiles/claude.json"), machine.path(".claude/settings.json"));
  machine.json(CLAUDE);
  assert.match(home.read("dotfiles/claude.json"), "SessionStart");
  machine.json("capture uninstall");
  assert.ok(lstatSync(machine.path(".claude/settings.json")).isSymbolicLink());
  machine.commit();
  assert.is(machine.json(CLAUDE, { status: 10 }).error.code, "agent_settings_linked");
  assert.is(home.read("dotfiles/claude.json"), "{}\n");
});

test("without --provider it takes the agents in use", () => {
  const machine = world.clone("found");
  assert.match(machine.json("capture install", { status: 12 }).error.message, "--provider");
  machine.write("GEMINI.md", "");
  machine.at(machine.home).write(".codex/config.toml", "");
  assert.equal(machine.json("capture install").agents.map(({ provider }) => provider), ["codex", "gemini"]);
});

test("--local leaves git status clean, says what a committed file keeps out, and is undone whole", () => {
  const machine = world.clone("local");
  machine.commit({ ...OWN, ".gemini/settings.json": "{}\n" });
  const excluded = machine.read(".git/info/exclude");
  const { agents } = machine.json(`${ALL} --local --ask-before-full`, { status: 10 });
  assert.equal(agents.map(({ hooks, mcp }) => [hooks, mcp]), [
    [true, false],
    [true, false],
    [false, false],
    [true, true],
    [true, true],
  ]);
  assert.match(machine.read(".claude/settings.local.json"), "SessionStart");
  assert.is(dirt(machine), "");
  assert.ok(machine.json("capture status").ask_before_full);
  machine.json("capture uninstall");
  assert.is(machine.read(".git/info/exclude"), excluded);
  assert.is(dirt(machine), "");
  assert.not.ok(machine.json("capture status").ask_before_full);
});

test("--auto-sync names the remote and needs one; --ask-before-full keeps the policy's other lines", () => {
  const machine = world.clone("switches");
  machine.write(".ai/repo/policy.yaml", "# The team's.\nversion: 1\nsession:\n  briefing_budget_lines: 40 # short\n");
  assert.match(
    machine.run(`${CLAUDE} --auto-sync --ask-before-full`).stdout,
    /remote origin\. They are encrypted/,
  );
  assert.is(machine.git("config", "majordomus.autoSync"), "true");
  assert.is(
    machine.read(".ai/repo/policy.yaml"),
    "# The team's.\nversion: 1\nsession:\n  briefing_budget_lines: 40 # short\n  handover_on_fill: true\n",
  );
  const alone = world.clone("alone");
  alone.git("remote", "remove", "origin");
  assert.is(alone.json(`${CLAUDE} --auto-sync`, { status: 12 }).error.code, "no_remote");
  assert.not.ok(existsSync(alone.path(".claude")));
});

test("status tells hooks that never ran, and how to approve them, from hooks that did and from broken files", () => {
  const machine = world.clone("status");
  machine.json("capture install --provider codex");
  assert.match(machine.run("capture status").stdout, /Codex: configured, never observed in this worktree\..*\/hooks/);
  new Agent("codex", machine).send("start");
  assert.equal(machine.json("capture status").findings.map(({ status }) => status), ["ok"]);
  machine.write(".codex/hooks.json", machine.read(".codex/hooks.json").slice(0, -5));
  assert.equal(machine.json("capture status").findings.map(({ status }) => status), ["fault"]);
});

test.run();
