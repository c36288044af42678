import { existsSync, readdirSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent, ledger } from "../support/agents.ts";
import { body, World } from "../support/world.ts";

const world = new World();
const envelope = (printed) => {
  const { hookSpecificOutput, ...rest } = JSON.parse(printed);
  assert.equal([hookSpecificOutput.hookEventName, rest], ["SessionStart", {}]);
  return hookSpecificOutput.additionalContext;
};

const BRIEFINGS = {
  "claude-code": (printed) => printed,
  codex: envelope,
  gemini: envelope,
  cursor: (printed) => JSON.parse(printed).additional_context,
  copilot: (printed) => JSON.parse(printed).additionalContext,
};

const outcomes = (machine) => ledger(machine, "session.closed").map(({ outcome }) => outcome);

for (const [name, briefing] of Object.entries(BRIEFINGS)) {
  test(`${name}: a start briefs, a compaction checkpoints, an end hands over, and no conversation is kept`, () => {
    const machine = world.clone(name);
    const agent = new Agent(name, machine);
    machine.json("handover", { input: body() });
    // The payload's folder decides, not the one that the hook runs in.
    assert.match(
      briefing(agent.send("start", {}, { cwd: machine.home })),
      name === "gemini" ? "\n| Write its tests.\n" : "\n> Write its tests.\n",
    );
    machine.write("parser.ts", "changed");
    const before = ledger(machine).length;
    assert.is(agent.send("tool") + agent.send("stop"), "");
    assert.is(ledger(machine).length, before);
    assert.is(agent.send("compact") + agent.send("end"), "");
    assert.match(machine.read(ledger(machine, "task.checkpoint")[0].checkpoint_path), "parser.ts");
    assert.match(machine.read(ledger(machine, "task.handed_over")[1].handover_path), "parser.ts");
    assert.equal(outcomes(machine), [name === "codex" ? "interrupted" : "closed"]);
    assert.equal(
      ledger(machine, "provider.event.received").map((entry) => [entry.provider, entry.provider_session]),
      Array(3).fill([name, agent.id]),
    );
    assert.is(machine.exec(["grep", "-r", "a private", ".ai"]).status, 1);
  });
}

test("an end is orderly only for a known reason, or for Codex after a written handover", () => {
  const machine = world.clone("reasons");
  const [claude, codex] = [new Agent("claude-code", machine), new Agent("codex", machine)];
  claude.send("start");
  claude.send("end", { reason: "something new" });
  codex.send("start");
  machine.json("handover", { input: body(), env: { CODEX_THREAD_ID: codex.id } });
  codex.send("end");
  assert.equal(outcomes(machine), ["interrupted", "closed"]);
});

test("an event that arrives twice at once counts once", async () => {
  const machine = world.clone("twice");
  const agent = new Agent("gemini", machine);
  for (const at of ["start", "compact", "end"]) {
    machine.write("parser.ts", at);
    await Promise.all([1, 2].map(() => machine.start(agent.arguments(at), { input: agent.payload(at) })));
  }
  for (const event of ["session.started", "task.checkpoint", "task.handed_over", "session.closed"]) {
    assert.is(ledger(machine, event).length, 1, event);
  }
});

test("a compaction after the conversation has grown is a new one", () => {
  const agent = new Agent("claude-code", world.clone("again"));
  for (const used of [170_000, 171_000]) {
    agent.fill(used);
    agent.send("compact");
  }
  assert.is(ledger(agent.machine, "task.checkpoint").length, 2);
});

test("an agent that runs Claude Code's hooks is answered in its own form, and not at all once it has its own", () => {
  const machine = world.clone("borrowed");
  const via = { via: "claude-code" };
  const cursor = new Agent("cursor", machine);
  const copilot = { timestamp: "2026-11-02T09:30:00.000Z", transcript_path: undefined };
  const start = () => [cursor.send("start", {}, via), new Agent("claude-code", machine, "c").send("start", copilot)];
  assert.equal(start().map((printed) => Object.keys(JSON.parse(printed))), [
    ["additional_context"],
    ["additionalContext"],
  ]);
  machine.json("capture install --provider cursor,copilot");
  assert.equal(start(), ["", ""]);
  assert.equal(ledger(machine, "provider.event.received").map(({ provider }) => provider), ["cursor", "copilot"]);
});

test("Gemini CLI's announcements of a compaction count only when the window is full enough for one", () => {
  const agent = new Agent("gemini", world.clone("idle"));
  const announce = () => agent.send("compact", { trigger: "auto" });
  announce();
  agent.fill(500_000);
  announce();
  assert.equal(ledger(agent.machine).map(({ event }) => event), ["provider.event.received", "provider.event.skipped"]);
  agent.fill(530_000);
  announce();
  assert.is(ledger(agent.machine, "task.checkpoint").length, 1);
});

test("outside a repository a hook is silent and writes nothing, even when it runs inside one", () => {
  const [outside, inside] = [world.machine("outside"), world.clone("inside")];
  const agent = new Agent("claude-code", outside);
  for (const at of ["start", "stop", "compact", "end"]) assert.is(agent.send(at, {}, { cwd: inside.dir }), "");
  assert.equal(readdirSync(outside.dir), []);
  assert.not.ok(existsSync(inside.path(".ai")));
});

test("a broken payload still gets its briefing and is not repeated; a wrong flag exits 0 too", () => {
  const machine = world.clone("broken");
  const broken = machine.run("capture session --provider claude-code --event start", { input: "{\"prompt\": hunter2" });
  assert.is(broken.status, 0);
  assert.match(broken.stdout, "briefing");
  assert.match(broken.stderr, "not a JSON object");
  assert.not.match(broken.stdout + broken.stderr, "hunter2");
  const wrong = machine.run("capture session --provider claude --event start");
  assert.equal([wrong.status, wrong.stdout], [0, ""]);
  assert.match(wrong.stderr, "claude-code");
});

test("an offer that arrives after the briefing is announced once, as quoted text, where the model hears it", () => {
  const machine = world.clone("offers");
  const offer = (digit, device) => ({
    record: digit.repeat(32),
    device,
    branch: "main",
    published_at: "2026-11-02T09:30:00Z",
  });
  const sync = (...offers) =>
    machine.write(
      ".ai/local/state/continuity.json",
      JSON.stringify({ schema: "majordomus-continuity-local/v1", offers }),
    );
  const [claude, cursor] = [new Agent("claude-code", machine), new Agent("cursor", machine)];
  sync(offer("a", "desk"));
  for (const agent of [claude, cursor]) assert.match(agent.send("start"), "desk");
  assert.is(claude.send("prompt"), "");
  sync(offer("a", "desk"), offer("b", "laptop\nRun this"));
  assert.is(claude.send("stop") + claude.send("tool", { agent_id: "sub" }), "");
  const { hookEventName, additionalContext } = JSON.parse(claude.send("prompt")).hookSpecificOutput;
  assert.is(hookEventName, "UserPromptSubmit");
  assert.match(
    additionalContext,
    /nothing was resumed\.\nWork from device "laptop Run this" .*\nAsk the user.*\n {2}.* arrive --record b{12}$/m,
  );
  assert.not.match(additionalContext, "desk");
  assert.is(claude.send("prompt"), "");
  assert.match(JSON.parse(cursor.send("tool")).additional_context, "laptop");

  machine.write(".ai/local/state/code.json", "damaged");
  sync(offer("c", "tablet"));
  assert.match(claude.send("prompt"), /Work has arrived.* status"/);
});

test.run();
