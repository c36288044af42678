import { test } from "uvu";
import { briefsAndHandsOver, checkpointsOnCompaction, keepsItsWords } from "./scenes.ts";

test("the briefing reaches the model, and the end leaves a handover", () => briefsAndHandsOver("copilot"));
test("the request is quoted, and its hooks give no reply", () => keepsItsWords("copilot", { hasReply: false }));
test("the same through Claude Code's file alone", () => briefsAndHandsOver("copilot", "claude-code"));
test("through both files, each event counts once", () => briefsAndHandsOver("copilot", "claude-code,copilot"));
test("a compaction leaves a checkpoint", () => checkpointsOnCompaction("copilot", 150_000));

test.run();
