// What `setup` and `capture uninstall` do to a user's own settings, and to the clones of a machine.
import { Buffer } from "node:buffer";
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { PROVIDER_NAMES } from "../../src/agents/index.ts";
import { Changes } from "../../src/host/settings/planned-changes.ts";
import { worktree } from "../branches/work.ts";
import { Agent } from "../support/agents.ts";
import { holds, lacks } from "../support/episodes.ts";
import { snapshot } from "../support/journey.ts";
import { ROOT } from "../support/shared.ts";
import { body, World } from "../support/world.ts";

const world = new World();
const homeOf = (machine) => machine.at(machine.home);
const secondClone = (machine, name) => machine.at(world.clone(name).dir);
const isBriefed = (place, name = "claude-code") => new Agent(name, place, place.dir).runInstalled("start") !== "";

const agentFiles = ({ home }) =>
  Object.fromEntries(Object.entries(snapshot(home)).filter(([path]) => !path.startsWith(".local")));

const OWN = {
  ".claude/settings.json":
    "{\n\t\"model\": \"opus\",\n\t\"hooks\": {\n\t\t\"Stop\": [\n\t\t\t{ \"hooks\": [{ \"type\": \"command\", \"command\": \"say done\" }] }\n\t\t]\n\t}\n}\n",
  ".codex/config.toml":
    "# Mine.\r\nmodel = \"gpt-5\"\r\n\r\n[projects.\"/work/majordomus\"]\r\ntrust_level = \"trusted\"\r\n",
  ".gemini/settings.json": "\ufeff{\n  // The theme.\n  \"ui\": { \"theme\": \"Dracula\" },\n}",
  ".cursor/mcp.json": "{\n  \"mcpServers\": {\n    \"docs\": { \"url\": \"http://localhost:1\" }\n  }\n}\n",
  ".copilot/hooks/mine.json": "{}\n",
  ".config/opencode/opencode.jsonc": "{\n  \"theme\": \"dark\" // Always.\n}\n",
};

test("setup keeps all that is not ours, writes nothing into the checkout, and is undone to the byte", () => {
  const machine = world.clone("precious");
  for (const [file, text] of Object.entries(OWN)) homeOf(machine).write(file, text);
  chmodSync(join(machine.home, ".codex/config.toml"), 0o600);
  const before = agentFiles(machine);
  assert.equal(machine.json("setup --hands-off").agents.map(({ provider, mcp }) => mcp && provider), PROVIDER_NAMES);
  assert.is(machine.git("status", "--porcelain", "--ignored"), "");
  holds(homeOf(machine).read(".claude/settings.json"), "say done", "SessionStart");
  assert.is(statSync(join(machine.home, ".codex/config.toml")).mode & 0o777, 0o600);
  homeOf(machine).json("capture uninstall --all");
  assert.equal(agentFiles(machine), before);
});

test("in another clone it changes no agent's settings, whatever that clone has or switches on", () => {
  const machine = world.clone("first");
  for (const folder of [".codex", ".gemini"]) mkdirSync(join(machine.home, folder));
  machine.json("setup --provider codex");
  const before = agentFiles(machine);
  const second = secondClone(machine, "second");
  second.commit({ ".cursorrules": "" });
  const { stdout } = second.run("setup --hands-off");
  assert.equal(agentFiles(machine), before);
  holds(stdout, "nothing new to approve", "majordomus setup --provider gemini\n");
  lacks(stdout, "/hooks");
  assert.equal(second.json("setup").agents.map(({ provider, is_new }) => [provider, is_new]), [
    ["codex", false],
    ["gemini", true],
  ]);
});

/** What `setup --hands-off` of the second release wrote, for every agent, in a clone and a worktree of it. */
const EARLIER = JSON.parse(readFileSync(join(ROOT, "test/fixtures/second-release-hooks.json"), "utf8"));

test("an earlier release's hooks run until setup moves them to the home, from every worktree", () => {
  const machine = world.clone("earlier");
  const linked = worktree(machine, "linked", "-b", "vat");
  const excluded = machine.read(".git/info/exclude");
  machine.write(".git/info/exclude", excluded + EARLIER.exclude);
  for (const checkout of [machine, linked]) {
    for (const [file, text] of Object.entries(EARLIER.files)) checkout.write(file, text);
  }
  const local = ".claude/settings.local.json";
  linked.write(local, JSON.stringify({ ...JSON.parse(linked.read(local)), permissions: { allow: ["Bash(ls)"] } }));
  secondClone(machine, "for the launcher").json("capture install --provider codex");
  assert.match(new Agent("codex", linked).runInstalled("start", "checkout"), "Majordomus briefing");

  assert.equal(machine.json("setup --provider codex").agents.map(({ provider }) => provider), PROVIDER_NAMES);
  const kept = (checkout) => Object.keys(EARLIER.files).filter((file) => existsSync(checkout.path(file)));
  assert.equal([kept(machine), kept(linked)], [[], [local]]);
  assert.equal(JSON.parse(linked.read(local)), { permissions: { allow: ["Bash(ls)"] } });
  assert.equal([machine, linked].map((checkout) => checkout.git("status", "--porcelain")), ["", ""]);
  lacks(machine.read(".git/info/exclude"), ".codex");
  assert.ok(isBriefed(linked));
});

test("a team's hooks stay, committed or about to be, and their server's question is announced", () => {
  const machine = world.clone("team");
  machine.json("capture install --provider claude-code");
  machine.commit();
  machine.json("capture install --provider codex");
  const before = machine.git("status", "--porcelain", "-uall");
  holds(machine.run("setup").stdout, "will ask about the majordomus server");
  assert.is(machine.git("status", "--porcelain", "-uall"), before);
});

test("it follows a link, and an agent's variable for its folder", () => {
  const machine = world.clone("moved folders");
  const home = homeOf(machine);
  home.write("dotfiles/claude.json", "{}\n");
  mkdirSync(home.path("work"));
  symlinkSync(home.path("dotfiles/claude.json"), home.path("work/settings.json"));
  Object.assign(machine.env, { CLAUDE_CONFIG_DIR: home.path("work"), CODEX_HOME: home.path("codex") });
  machine.json("setup --provider claude-code,codex");
  assert.equal(Object.keys(agentFiles(machine)), [
    "codex/config.toml",
    "codex/hooks.json",
    "dotfiles/claude.json",
    "work/.claude.json",
    "work/settings.json",
  ]);
  assert.ok(isBriefed(machine));
  machine.json("capture uninstall --all");
  assert.equal(
    [lstatSync(home.path("work/settings.json")).isSymbolicLink(), home.read("dotfiles/claude.json")],
    [true, "{}\n"],
  );
});

test("a file that cannot be written back as it is stops setup before anything has changed", () => {
  const machine = world.clone("latin");
  homeOf(machine).write(".claude/settings.json", "{}");
  homeOf(machine).write(".codex/config.toml", Buffer.from("# Zoë\n", "latin1"));
  const before = [machine.dir, machine.home].map(snapshot);
  holds(machine.json("setup --hands-off", { status: 10 }).error.message, "~/.codex/config.toml", "UTF-8");
  assert.equal([machine.dir, machine.home].map(snapshot), before);
});

test("what an agent saves while a change is being planned is kept", async () => {
  const home = homeOf(world.machine("busy"));
  home.write("settings.toml", "a\n");
  const changes = Changes.inHome(home.env);
  changes.edit(home.path("settings.toml"), "ours", (text) => `${text}ours\n`);
  home.write("settings.toml", "a\nb\n");
  await changes.make();
  assert.is(home.read("settings.toml"), "a\nb\nours\n");
});

test("without Claude Code's program its state file is left alone, and the agent is told to use a command", () => {
  const machine = world.clone("no claude");
  machine.barePath();
  homeOf(machine).write(".claude.json", "{\"numStartups\":7}");
  const { stdout } = machine.run("setup --provider claude-code");
  lacks(stdout, "Claude Code MCP server");
  assert.is(homeOf(machine).read(".claude.json"), "{\"numStartups\":7}");
  const [, words] = /^ {2}claude (mcp add-json .*)/m.exec(stdout);
  const args = machine.exec(["sh", "-c", `printf '%s\\n' ${words}`]).stdout.trim().split("\n");
  assert.equal(
    [args.slice(0, -1).join(" "), JSON.parse(args.at(-1)).command],
    ["mcp add-json --scope user majordomus", "sh"],
  );
  holds(new Agent("claude-code", machine).runInstalled("start"), "handover --objective");
});

test("turning one clone off leaves the others and the user's settings, and says so", () => {
  const machine = world.clone("off");
  const second = secondClone(machine, "stays on");
  for (const clone of [machine, second]) clone.json("setup --provider claude-code,codex");
  const before = agentFiles(machine);
  machine.json("capture uninstall --provider codex");
  assert.equal([isBriefed(machine), isBriefed(machine, "codex"), isBriefed(second, "codex")], [true, false, true]);
  const linked = worktree(machine, "linked", "-b", "vat");
  holds(linked.run("capture uninstall").stdout, "What is left", "Handovers and records", "capture uninstall --all");
  assert.equal([machine, linked, second].map((place) => isBriefed(place)), [false, false, true]);
  assert.equal(agentFiles(machine), before);
  machine.json("setup");
  assert.equal([isBriefed(linked), isBriefed(linked, "codex")], [true, true]);
});

test("removing everything turns every clone off, changes no committed file, and names what is left", () => {
  const machine = world.clone("everything");
  const [team, gone] = ["with a team", "gone"].map((name) => secondClone(machine, name));
  for (const clone of [machine, team, gone]) clone.json("setup --hands-off --provider codex");
  team.json("capture install --provider codex");
  team.commit();
  machine.git("config", "majordomus.autoSync", "false");
  machine.json("handover", { input: body() });
  rmSync(gone.dir, { recursive: true });
  const before = snapshot(machine.home);
  holds(homeOf(machine).run("capture uninstall --all --dry-run").stdout, "would remove");
  assert.equal(snapshot(machine.home), before);

  const { stdout } = homeOf(machine).run("capture uninstall --all");
  holds(stdout, team.path(".codex/hooks.json"), gone.dir, "~/.local/state/majordomus", "npm uninstall");
  assert.equal(Object.keys(snapshot(machine.home)), [".local/state/majordomus/node.json"]);
  assert.equal([team.git("status", "--porcelain"), team.json("capture status").auto_sync], ["", false]);
  holds(machine.run("context").stdout, "Write its tests.");
  holds(homeOf(machine).run("capture uninstall --all").stdout, "Nothing of majordomus is installed on this machine.");
});

test.run();
