// The size of Claude Code's context window. It tells that to a status line and not to hooks, so it is worked out here.
import { join } from "node:path";
import { homeDirectory } from "../host/environment.ts";
import { blocksFromEnd, readText } from "../host/files.ts";
import type { Variables } from "../host/git/variables.ts";
import { firstText, member, tokens } from "./payloads.ts";
import type { Gauge } from "./provider.ts";

const WINDOW = 200_000;
const LONG_WINDOW = 1_000_000;
const LONG_MODELS = /claude-(opus-4-[7-9]|[a-z]+-[5-9])\b|\[1m\]/;

/** Text that only quotes this row, such as a tool's result, has its quotation marks escaped and does not match. */
const MODEL_ROW = "\"attachment\":{\"type\":\"model\"";

/** The model as the user chose it. Only this row, written at the start and at each change, keeps a `[1m]`. */
function chosenModel(transcript: string): string {
  for (const block of blocksFromEnd(transcript)) {
    const at = block.lastIndexOf(MODEL_ROW);
    if (at >= 0) return /"modelId":"([^"]+)"/.exec(block.toString("utf8", at, at + 400))?.[1] ?? "";
  }
  return "";
}

function settingsIn(path: string): unknown {
  try {
    return JSON.parse(readText(path)?.trim() ?? "{}");
  } catch {
    return {};
  }
}

/** `autoCompactWindow`, from the nearest settings that have one. In each file the model's own comes first. */
function compactionSetting(model: string, top: string, variables: Variables): number {
  const own = variables.CLAUDE_CONFIG_DIR || join(homeDirectory(variables), ".claude");
  const name = model.replace(/-\d{8}$|\[1m\]$/, "");
  for (const path of [`${top}/.claude/settings.local.json`, `${top}/.claude/settings.json`, `${own}/settings.json`]) {
    const settings = settingsIn(path);
    const value = member(settings, "modelSettings", name, "autoCompactWindow") ?? member(settings, "autoCompactWindow");
    if (tokens(value) || firstText(value)) return tokens(value);
  }
  return 0;
}

export const claudeWindow: Gauge["windowOf"] = ({ used, model = "" }, { transcript, top, variables, stated }) => {
  // No handover is asked for under half of the short window, so the transcript need not be searched.
  const hasLongModel = (): boolean =>
    LONG_MODELS.test(model) || used >= WINDOW / 2 && LONG_MODELS.test(chosenModel(transcript));
  const isLong = (): boolean => used > WINDOW || !variables.CLAUDE_CODE_DISABLE_1M_CONTEXT && hasLongModel();
  const limit = Number(variables.CLAUDE_CODE_AUTO_COMPACT_WINDOW) || compactionSetting(model, top, variables);
  return Math.min(stated || (isLong() ? LONG_WINDOW : WINDOW), limit || Infinity);
};
