import { test } from "uvu";
import * as assert from "uvu/assert";
import { ledger } from "../support/agents.ts";
import { forWindows } from "../support/windows.ts";
import { converse } from "./clients.ts";
import { asksOnce, briefsAndHandsOver, handsOverItsList, installed, keepsItsWords } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("claude-code"));
test("the request and the reply are quoted", () => keepsItsWords("claude-code"));
test("its to-do list becomes the handover", () => handsOverItsList("claude-code"));
test("a full window brings one request during a long turn", () => asksOnce("claude-code", 150_000));
test("a full window brings one request at a stop", () => asksOnce("claude-code", 150_000, false));

// This client does not compact on the model's figures alone, so the user asks.
test("a compaction leaves a checkpoint", async () => {
  const machine = installed("claude-code");
  await converse("claude-code", machine, (_, number) => number === 1 ? { command: "touch step.ts" } : {});
  await converse("claude-code", machine, undefined, { prompt: "/compact", flags: ["--continue"] });
  assert.match(machine.read(ledger(machine, "task.checkpoint")[0].checkpoint_path), "step.ts");
});

test("a session that enters a worktree takes its MCP server along, and leaves a handover in both", async () => {
  const machine = installed("claude-code", " --local");
  const calls = [
    { command: "touch first.ts" },
    { own: "EnterWorktree", input: { name: "second" } },
    { tool: "majordomus_checkpoint", input: { body: "Moved." } },
    { command: "touch second.ts" },
  ];
  const flags = ["--allowedTools", "mcp__majordomus", "--mcp-config", ".mcp.json"];
  await converse("claude-code", machine, (_, number) => calls[number - 1] ?? {}, { flags });
  const worktree = machine.at(machine.path(".claude/worktrees/second"));
  assert.equal([machine, worktree].map((each) => each.json("checkpoint --list").checkpoints.length), [0, 1]);
  assert.match(machine.json("handover --resolve").handover.body, "first.ts");
  assert.match(worktree.json("handover --resolve").handover.body, "second.ts");
});

test("the commands that an install on Windows writes run here too", () =>
  briefsAndHandsOver("claude-code", undefined, forWindows));

test.run();
