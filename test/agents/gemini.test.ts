import { test } from "uvu";
import { asksOnce, briefsAndHandsOver, checkpointsOnCompaction } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("gemini"));
test("a full window brings one request during a long turn", () => asksOnce("gemini", 450_000));
test("a full window brings one request at a stop", () => asksOnce("gemini", 450_000, false));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("gemini", 600_000));

test.run();
