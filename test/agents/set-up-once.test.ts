// After one `setup`, each real client is served in every worktree and subfolder of the clone, and nowhere else.
import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { clientProgram } from "../../scripts/lib/agent-clients.js";
import { worktree } from "../branches/work.ts";
import { ledger } from "../support/agents.ts";
import { snapshot } from "../support/journey.ts";
import { body, World } from "../support/world.ts";
import { converse } from "./clients.ts";

/** Each client, and its name for `--provider`. */
const CLIENTS = {
  "claude-code": "claude-code",
  codex: "codex",
  gemini: "gemini",
  copilot: "copilot",
  opencode: "opencode",
  opencode2: "opencode",
};

const TOOL = "majordomus_checkpoint";
const NEXT = "Cover the credit notes";

const FLAGS = {
  "claude-code": ["--allowedTools", "mcp__majordomus"],
  codex: ["-c", "mcp_servers.majordomus.default_tools_approval_mode=approve"],
};

function setUp(provider) {
  const world = new World();
  const machine = world.clone("laptop");
  machine.commit({ "packages/shop/README.md": "A shop.\n" });
  machine.json(`setup --provider ${provider}`);
  return [world, machine];
}

/** A session in `place`, a folder of `checkout`. It is briefed once, saves through MCP, and leaves a handover. */
async function isServed(client, machine, checkout, place = checkout) {
  checkout.json("handover", { input: body("The parser is done.", `${NEXT}.`) });
  const calls = [{ tool: TOOL, input: { body: "Saved through the server." } }, { command: "touch credit.ts" }];
  // A client may begin before it offers our tools. The server's instructions can come sooner, and do not name this one.
  const answer = (request, number) =>
    request.includes("majordomus_done") || number > 30 ? calls.shift() ?? {} : { command: "true" };
  const requests = await converse(client, place, answer, { flags: FLAGS[client] });
  assert.is(requests[0].split(NEXT).length, 2, "the first request has one briefing");
  assert.match(requests[0], "save a handover with the majordomus_handover tool");
  assert.match(checkout.run("checkpoint --show").stdout, "Saved through the server.");
  assert.match(machine.read(ledger(machine, "task.handed_over").at(-1).handover_path), "credit.ts");
  const events = ledger(machine, "provider.event.received").map(({ provider_event }) => provider_event);
  assert.equal([events.filter((event) => event === "start").length, ledger(machine, "provider.event.failed")], [1, []]);
  assert.is(ledger(machine, "session.started").length, 1);
  const { state } = checkout.json("capture status").agents.find(({ provider }) => provider === CLIENTS[client]);
  assert.is(state, "observed");
}

for (const [client, provider] of Object.entries(CLIENTS)) {
  test(`${client} is served in a new worktree`, async () => {
    const [, machine] = setUp(provider);
    await isServed(client, machine, worktree(machine, "vat", "-b", "vat"));
  });

  test(`${client} is served in a subfolder`, async () => {
    const [, machine] = setUp(provider);
    await isServed(client, machine, machine, machine.at(machine.path("packages/shop")));
  });

  test(`${client} counts each event once beside a team's hooks`, async () => {
    const [, machine] = setUp(provider);
    machine.json(`capture install --provider ${provider}`);
    machine.commit();
    await isServed(client, machine, machine);
  });

  test(`${client} keeps a team's hooks and server in a clone that is not set up`, async () => {
    const [world, machine] = setUp(provider);
    const team = machine.at(world.clone("team").dir);
    team.json(`capture install --provider ${provider}`);
    team.commit();
    await isServed(client, team, team);
  });

  test(`${client} gets nothing in a clone that is not set up`, async () => {
    const [world, machine] = setUp(provider);
    const other = machine.at(world.clone("other").dir);
    const ours = join(machine.home, ".local/share/majordomus");
    const before = snapshot(ours);
    const requests = await converse(client, other, (_, number) => number < 3 ? { command: "sleep 1" } : {});
    assert.not.match(requests.at(-1), /majordomus_\w+|Majordomus briefing/);
    assert.equal(snapshot(ours), before);
    assert.equal(readdirSync(other.dir).sort(), [".git", "README.md"]);
    assert.not(readdirSync(other.path(".git")).includes("majordomus"));
  });
}

test("Claude Code's own program adds and removes the server in the file that it keeps rewriting", async () => {
  const machine = new World().clone("laptop");
  await converse("claude-code", machine);
  const state = () => JSON.parse(machine.read("../home/.claude.json"));
  const { firstStartTime } = state();
  mkdirSync(join(machine.home, ".local/bin"), { recursive: true });
  symlinkSync(clientProgram("claude-code"), join(machine.home, ".local/bin/claude"));
  assert.equal(machine.json("setup").by_hand, []);
  await isServed("claude-code", machine, machine);
  assert.equal(machine.json("capture uninstall --all").left.by_hand, []);
  assert.equal([state().mcpServers, state().firstStartTime], [{}, firstStartTime]);
});

/** The hooks that Codex would show under /hooks in that folder. */
async function hooksOfCodex({ dir, env }) {
  const server = spawn(clientProgram("codex"), ["app-server"], {
    env,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: 120_000,
  });
  const messages = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [dir] } },
  ];
  for (const message of messages) server.stdin.write(`${JSON.stringify(message)}\n`);
  let hooks;
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    hooks = result.data[0].hooks;
    server.stdin.end();
  }
  return hooks;
}

test("Codex's approval, given once, holds after setup in another clone, and in a new worktree of that", async () => {
  const [world, machine] = setUp("codex");
  const home = machine.at(machine.home);
  const states = async (place) => [...new Set((await hooksOfCodex(place)).map(({ trustStatus }) => trustStatus))];
  assert.equal(await states(machine), ["untrusted"]);
  const approvals = (await hooksOfCodex(machine))
    .map(({ key, currentHash }) => `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`).join("");
  home.write(".codex/config.toml", home.read(".codex/config.toml") + approvals);
  const second = machine.at(world.clone("second").dir);
  second.json("setup --hands-off");
  assert.equal(await states(worktree(second, "vat", "-b", "vat")), ["trusted"]);
});

test.run();
