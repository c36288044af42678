import { test } from "uvu";
import * as assert from "uvu/assert";
import { fillLine } from "../../src/core/briefing/context-window.ts";
import { Agent, USAGE_ROWS } from "../support/agents.ts";
import { body, World } from "../support/world.ts";

const world = new World();
let clones = 0;

function asking(name) {
  const machine = world.clone(`m${++clones}`);
  machine.write(".ai/repo/policy.yaml", "session:\n  handover_on_fill: true\n");
  return new Agent(name, machine);
}

const REQUEST = /% full.*handover --objective/s;

test("the line is the lower of the share and the headroom, and never under half", () => {
  const lines = [1e6, 200_000, 100_000].map((usable) => fillLine(usable, { share: 0.8, headroom: 60_000 }));
  assert.equal(lines, [800_000, 140_000, 50_000]);
});

for (
  const [name, line, request] of [
    ["claude-code", 140_000, ({ hookSpecificOutput: said }) => said.hookEventName === "Stop" && said.additionalContext],
    ["codex", 198_400, ({ decision, reason }) => decision === "block" && reason],
    ["gemini", 419_431, ({ decision, reason }) => decision === "deny" && reason],
  ]
) {
  test(`${name} is asked once past the line, and again after a compaction`, () => {
    const agent = asking(name);
    agent.fill(line - 1);
    assert.is(agent.send("stop"), "");
    agent.fill(line);
    assert.is(agent.send("stop", { stop_hook_active: true }), "");
    assert.match(request(JSON.parse(agent.send("stop"))), REQUEST);
    assert.is(agent.send("tool"), "");
    agent.send("compact");
    agent.fill(line + 1);
    assert.match(JSON.parse(agent.send("tool")).hookSpecificOutput.additionalContext, REQUEST);
    assert.is(agent.machine.exec(["grep", "-r", "a private", ".ai"]).status, 1);
  });
}

test("nobody is asked without the switch, and a person's own switch wins", () => {
  const agent = new Agent("claude-code", world.clone("switch"));
  agent.fill(190_000);
  assert.is(agent.send("stop"), "");
  agent.machine.json("capture install --provider claude-code --ask-before-full");
  agent.machine.git("config", "majordomus.askBeforeFull", "false");
  assert.is(agent.send("stop"), "");
  agent.machine.git("config", "--unset", "majordomus.askBeforeFull");
  // The install brought the MCP server, so the request names the tool and no command.
  const request = agent.send("stop");
  assert.match(request, /% full.*majordomus_handover tool/);
  assert.not.match(request, REQUEST);
});

test("a worker that wrote a handover in this window is not asked until the next", () => {
  const agent = asking("claude-code");
  agent.send("start");
  agent.machine.json("handover", { input: body() });
  agent.fill(150_000);
  assert.is(agent.send("stop"), "");
  agent.send("compact");
  assert.match(agent.send("stop"), REQUEST);
});

test("an unknown fill brings no request", () => {
  const agent = asking("claude-code");
  assert.is(agent.send("stop") + agent.send("stop", { transcript_path: agent.machine.home }), "");
  agent.fill(150_000);
  agent.record(
    { type: "system", subtype: "compact_boundary" },
    { ...USAGE_ROWS["claude-code"](150_000), isSidechain: true },
  );
  assert.is(agent.send("stop"), "");
});

test("the figure is found behind a large tool result and a row without usage", () => {
  const agent = asking("claude-code");
  agent.fill(150_000);
  agent.record(
    { type: "user", content: "é".repeat(200_000) },
    { type: "assistant", message: { usage: { input_tokens: 0 } } },
  );
  assert.match(agent.send("tool"), REQUEST);
});

test("the window follows the model, unless the settings name one", () => {
  const agent = asking("claude-code");
  agent.fill(150_000, "claude-opus-4-7");
  assert.is(agent.send("stop"), "");
  agent.machine.write(".ai/repo/continuity.yaml", "fill:\n  window: 300000\n  share: 50%\n");
  assert.match(agent.send("stop"), "50% full");
});

test("of tools that end at once, one carries the request", async () => {
  const agent = asking("codex");
  agent.fill(250_000);
  const hooks = [1, 2, 3].map(() => agent.machine.start(agent.arguments("tool"), { input: agent.payload("tool") }));
  assert.is((await Promise.all(hooks)).filter(({ stdout }) => REQUEST.test(stdout)).length, 1);
});

test.run();
