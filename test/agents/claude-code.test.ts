import { test } from "uvu";
import * as assert from "uvu/assert";
import { ledger } from "../support/agents.ts";
import { converse } from "./clients.ts";
import { asksOnce, briefsAndHandsOver, installed } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("claude-code"));
test("a full window brings one request during a long turn", () => asksOnce("claude-code", 150_000));
test("a full window brings one request at a stop", () => asksOnce("claude-code", 150_000, false));

// This client does not compact on the model's figures alone, so the user asks.
test("a compaction leaves a checkpoint", async () => {
  const machine = installed("claude-code");
  await converse("claude-code", machine, (_, number) => number === 1 ? { command: "touch step.ts" } : {});
  await converse("claude-code", machine, undefined, { prompt: "/compact", flags: ["--continue"] });
  assert.match(machine.read(ledger(machine, "task.checkpoint")[0].checkpoint_path), "step.ts");
});

test.run();
