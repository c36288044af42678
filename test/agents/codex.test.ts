import { test } from "uvu";
import { asksOnce, briefsAndHandsOver, checkpointsOnCompaction } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("codex"));
test("a full window brings one request during a long turn", () => asksOnce("codex", 150_000));
test("a full window brings one request at a stop", () => asksOnce("codex", 150_000, false));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("codex", 195_000));

test.run();
