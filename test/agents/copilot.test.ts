import { test } from "uvu";
import * as assert from "uvu/assert";
import { ledger } from "../support/agents.ts";
import { converse } from "./clients.ts";
import { briefsAndHandsOver, checkpointsOnCompaction, installed, keepsItsWords } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("copilot"));
test("the request is quoted, and its hooks give no reply", () => keepsItsWords("copilot", { hasReply: false }));
test("the same through Claude Code's file alone", () => briefsAndHandsOver("copilot", "claude-code"));
test("through both files, each event counts once", () => briefsAndHandsOver("copilot", "claude-code,copilot"));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("copilot", 150_000));

test("a rate limit leaves a handover before any end", async () => {
  const machine = installed("copilot");
  const answer = (_, number) => number === 1 ? { command: "touch credit.ts" } : { limited: true };
  await converse("copilot", machine, answer, { exit: 1 });
  const events = ledger(machine).map(({ event, provider_event }) => provider_event ?? event);
  assert.equal(events.slice(events.indexOf("pause"), events.indexOf("end")), ["pause", "task.handed_over"]);
  assert.match(machine.read(ledger(machine, "task.handed_over")[0].handover_path), "credit.ts");
  assert.is(machine.exec(["grep", "-r", "The limit is reached", ".ai"]).status, 1);
});

test.run();
