import { asFailure } from "../../core/failure.ts";
import type { Decision } from "../../core/record/format.ts";
import { nameToday } from "../../core/state/branch-renames.ts";
import { decisionViews } from "../../core/state/decision-views.ts";
import { decisionLine, formatDecision, parseDecisions, resumedWith } from "../../core/state/decisions.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { bearsOnWork, type Workspace } from "../workspace.ts";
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

/** The log without what other worktrees have recorded or resumed on other branches. */
export function decisionsInView(workspace: Workspace): Decision[] {
  const { state } = workspace;
  const all = readDecisions(state);
  if (all.length === 0) return all;
  // By a decision's title, or by the record that it came with, whether any of its lines bears on the work at hand.
  const bears = new Map<string | undefined, boolean>();
  for (const entry of [...entriesOfType(state, "decision.recorded"), ...entriesOfType(state, "continuity.resumed")]) {
    const name = entry.decision ?? entry.record?.slice(0, 16);
    bears.set(name, bears.get(name) || bearsOnWork(workspace, entry));
  }
  return decisionViews(all).flatMap(({ title }, at) => bears.get(resumedWith(all[at]) ?? title) ?? true ? all[at] : []);
}

/** The same for a publication, which a damaged log must not stop. `unread` says what is wrong with it. */
export function readDecisionsIfSound(workspace: Workspace): { log: Decision[]; unread?: string } {
  try {
    return { log: decisionsInView(workspace) };
  } catch (error) {
    return { log: [], unread: asFailure(error).message };
  }
}

/** By heading without its date, the branch on which each decision was recorded, as far as the ledger shows. */
export function branchesOfDecisions({ state, renames }: Workspace): Map<unknown, string[]> {
  const found = new Map<unknown, string[]>();
  for (const { decision, branch, ts } of entriesOfType(state, "decision.recorded")) {
    if (branch) found.set(decision, [...found.get(decision) ?? [], nameToday(branch, ts, renames)]);
  }
  return found;
}

/** The decisions that bear on this branch: all but those of a task that belongs to another. */
export function decisionsOnBranch(workspace: Workspace): Decision[] {
  const all = decisionsInView(workspace);
  const taskOf = (decision: Decision): string => decisionLine(decision, "Task") ?? "none";
  const tasks = new Set(all.map(taskOf));
  if (tasks.size > 0) tasks.delete(taskIfReadable(workspace, () => {})?.id ?? "none");
  const here = workspace.stateKey;
  const elsewhere = new Set([...tasks].filter((id) => (branchOfTask(workspace.state, id) ?? here) !== here));
  return all.filter((decision) => !elsewhere.has(taskOf(decision)));
}
