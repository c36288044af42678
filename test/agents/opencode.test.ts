import { test } from "uvu";
import { asksOnce, briefsAndHandsOver, checkpointsOnCompaction, handsOverItsList, keepsItsWords } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("opencode"));
// `opencode run` puts quotation marks around an argument with spaces.
test("the request and the reply are quoted", () => keepsItsWords("opencode", { request: (typed) => `"${typed}"` }));
test("its to-do list becomes the handover", () => handsOverItsList("opencode"));
test("a full window brings one request during a long turn", () => asksOnce("opencode", 150_000));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("opencode", 195_000));

test.run();
