import { test } from "uvu";
import { asksOnce, briefsAndHandsOver, checkpointsOnCompaction, handsOverItsList } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("opencode"));
test("its to-do list becomes the handover", () => handsOverItsList("opencode"));
test("a full window brings one request during a long turn", () => asksOnce("opencode", 150_000));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("opencode", 195_000));

test.run();
