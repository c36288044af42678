import { asFailure } from "../../core/failure.ts";
import type { Decision } from "../../core/record/format.ts";
import { nameToday } from "../../core/state/branch-renames.ts";
import { decisionLine, formatDecision, parseDecisions } from "../../core/state/decisions.ts";
import { type Checkout, DETACHED } from "../../host/checkout.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { entriesOfType, readMarkdownLog } from "./ledger.ts";
import { branchOfTask, taskIfReadable } from "./task.ts";

export const DECISIONS = "decisions.md";

/** Oldest first. */
export const readDecisions = (state: StateDirectory): Decision[] =>
  parseDecisions(readMarkdownLog(state, DECISIONS, "decision.recorded"));

export function appendDecisions(state: StateDirectory, decisions: Decision[]): void {
  if (decisions.length === 0) return;
  state.create(DECISIONS, "# Decisions\n");
  state.append(DECISIONS, decisions.map(formatDecision).join(""));
}

/** For a publication, which a damaged log must not stop. `unread` says what is wrong with it. */
export function readDecisionsIfSound(state: StateDirectory): { log: Decision[]; unread?: string } {
  try {
    return { log: readDecisions(state) };
  } catch (error) {
    return { log: [], unread: asFailure(error).message };
  }
}

/** By heading without its date, the branch on which each decision was recorded, as far as the ledger shows. */
export function branchesOfDecisions({ state, renames }: Checkout): Map<unknown, string[]> {
  const found = new Map<unknown, string[]>();
  for (const { decision, branch, ts } of entriesOfType(state, "decision.recorded")) {
    if (branch) found.set(decision, [...found.get(decision) ?? [], nameToday(branch, ts, renames)]);
  }
  return found;
}

/** The decisions that bear on this branch: all but those of a task that belongs to another. */
export function decisionsOnBranch(checkout: Checkout): Decision[] {
  const all = readDecisions(checkout.state);
  const taskOf = (decision: Decision): string => decisionLine(decision, "Task") ?? "none";
  const tasks = new Set(all.map(taskOf));
  if (tasks.size > 0) tasks.delete(taskIfReadable(checkout, () => {})?.id ?? "none");
  const here = checkout.branch ?? DETACHED;
  const elsewhere = new Set([...tasks].filter((id) => (branchOfTask(checkout.state, id) ?? here) !== here));
  return all.filter((decision) => !elsewhere.has(taskOf(decision)));
}
