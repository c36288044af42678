import { test } from "uvu";
import { asksOnce, briefsAndHandsOver, checkpointsOnCompaction } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("claude-code"));
test("a full window brings one request during a long turn", () => asksOnce("claude-code", 150_000));
test("a full window brings one request at a stop", () => asksOnce("claude-code", 150_000, false));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("claude-code", 190_000));

test.run();
