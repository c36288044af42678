// Sessions that do not stay in the checkout where they began, and hooks that must do little or nothing.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Agent, ledger } from "../support/agents.ts";
import { withMcp } from "../support/server.ts";
import { World } from "../support/world.ts";

const world = new World();
const lastHandover = (machine) => machine.read(ledger(machine, "task.handed_over").at(-1).handover_path);

test("a session that ends in a nested repository, or outside any, ends where it began", () => {
  const machine = world.clone("outer");
  machine.git("init", "-q", "vendor/nested");
  for (const [at, cwd] of [machine.path("vendor/nested"), machine.home].entries()) {
    const agent = new Agent("claude-code", machine, `s${at}`);
    agent.send("start");
    machine.write(`work${at}.ts`, "");
    agent.send("start", { cwd, source: "compact" });
    agent.send("end", { cwd, reason: "resume" });
    assert.match(lastHandover(machine), `work${at}.ts`);
  }
  assert.equal(ledger(machine, "session.closed").map(({ outcome }) => outcome), ["closed", "closed"]);
  assert.equal(readdirSync(machine.path("vendor/nested")), [".git"]);
  assert.equal(readdirSync(join(machine.home, ".local/share/majordomus/sessions")), []);
});

test("a session that makes a repository in an empty folder leaves a handover in it", () => {
  const machine = world.machine("empty");
  const agent = new Agent("codex", machine);
  agent.send("start");
  machine.git("init", "-q");
  machine.commit({ "main.ts": "" }, "Begin the importer");
  agent.send("end");
  assert.match(lastHandover(machine), "Begin the importer");
});

test("a session that moves to a worktree takes its list and its MCP server along, and ends in both", async () => {
  const machine = world.clone("first");
  const second = machine.at(machine.path("../second"));
  machine.git("worktree", "add", "-q", "-b", "second", second.dir);
  const agent = new Agent("claude-code", machine);
  agent.send("start");
  machine.write("first.ts", "");
  agent.send("tool", {
    tool_name: "TaskCreate",
    tool_input: { subject: "Round" },
    tool_response: { task: { id: "1" } },
  });
  await withMcp(machine, async ({ call }) => {
    await call("checkpoint", { body: "Before." });
    agent.send("tool", {
      cwd: second.dir,
      tool_name: "TaskUpdate",
      tool_input: { taskId: "1", status: "in_progress" },
    });
    await call("checkpoint", { body: "After." });
  }, "claude-code");
  agent.send("end", { cwd: second.dir });
  const on = (name, event) => ledger(machine, event).filter(({ branch }) => branch === name);
  for (const [branch, words] of [["main", "first.ts"], ["second", "1. Round (in progress)"]]) {
    assert.match(machine.read(on(branch, "task.handed_over").at(-1).handover_path), words);
    assert.equal(["task.checkpoint", "session.closed"].map((event) => on(branch, event).length), [1, 1]);
  }
});

test("Copilot in VS Code is answered in its dialect, and its stop leaves the handover, since no end will come", () => {
  const machine = world.clone("editor");
  const send = (event, hookEventName) => {
    const input = JSON.stringify({
      sessionId: "v",
      hookEventName,
      cwd: machine.dir,
      timestamp: "2026-11-02T09:30:00Z",
    });
    return machine.run(`capture session --provider copilot --event ${event}`, { input }).stdout;
  };
  assert.match(JSON.parse(send("start", "SessionStart")).hookSpecificOutput.additionalContext, "briefing");
  machine.write("work.ts", "");
  assert.is(send("turn", "Stop"), "");
  assert.match(lastHandover(machine), "work.ts");
});

test("with MAJORDOMUS_OFF no hook says or writes anything", () => {
  const machine = world.clone("off");
  const agent = new Agent("codex", machine);
  for (const at of ["start", "tool", "compact", "end"]) {
    assert.is(agent.send(at, {}, { env: { MAJORDOMUS_OFF: "1" } }), "");
  }
  assert.equal([existsSync(machine.path(".ai")), readdirSync(machine.home)], [false, []]);
});

test("the hook after a tool runs no git while nothing changes, and still sees a setting and a full window", () => {
  const machine = world.clone("idle");
  const agent = new Agent("claude-code", machine);
  const withoutGit = () =>
    machine.run(agent.arguments("tool"), { input: agent.payload("tool"), env: { PATH: "" } }).stderr;
  agent.send("start");
  assert.match(withoutGit(), "git could not be started");
  agent.send("tool");
  assert.is(withoutGit(), "");
  machine.git("config", "majordomus.askBeforeFull", "true");
  assert.match(withoutGit(), "git could not be started");
  agent.fill(100_000);
  agent.send("tool");
  assert.is(withoutGit(), "");
  agent.fill(150_000);
  assert.match(agent.send("tool"), "% full");
});

test.run();
