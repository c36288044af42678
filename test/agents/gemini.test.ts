import { test } from "uvu";
import * as assert from "uvu/assert";
import { converse } from "./clients.ts";
import {
  asksOnce,
  briefsAndHandsOver,
  checkpointsOnCompaction,
  handsOverItsList,
  installed,
  keepsItsPassword,
  keepsItsWords,
  REQUEST,
} from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("gemini"));
test("the request and the reply are quoted", () => keepsItsWords("gemini"));
test("its to-do list becomes the handover", () => handsOverItsList("gemini"));
test("a full window brings one request during a long turn", () => asksOnce("gemini", 450_000));
test("a full window brings one request at a stop", () => asksOnce("gemini", 450_000, false));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("gemini", 600_000));
test("a password from its environment is not published through MCP", () => keepsItsPassword("gemini"));

test("a subagent is not asked for the handover, and its parent is", async () => {
  const machine = installed("gemini", " --ask-before-full");
  const errand = "Count the parsers.";
  const calls = [
    { own: "invoke_agent", input: { agent_name: "generalist", prompt: errand } },
    { command: "echo inside" },
    { own: "complete_task", input: { result: { response: "Two." } } },
  ];
  const requests = await converse("gemini", machine, (_, number) => ({ tokens: 450_000, ...calls[number - 1] }));
  assert.match(requests[2], "echo inside");
  assert.not.match(requests[3], "echo inside");
  assert.equal(requests.map((request) => request.includes(REQUEST)), [false, false, false, true]);
});

test.run();
