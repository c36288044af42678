import { formatDecision, parseDecisions } from "../../core/local/decisions.ts";
import type { Decision } from "../../core/record/format.ts";
import type { StateDirectory } from "./directory.ts";

export const DECISIONS = "decisions.md";

/** Oldest first. */
export const readDecisions = (state: StateDirectory): Decision[] => parseDecisions(state.read(DECISIONS) ?? "");

export function appendDecisions(state: StateDirectory, decisions: Decision[]): void {
  if (decisions.length === 0) return;
  state.create(DECISIONS, "# Decisions\n");
  state.append(DECISIONS, decisions.map(formatDecision).join(""));
}
