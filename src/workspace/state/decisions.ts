import { asFailure } from "../../core/failure.ts";
import type { Decision } from "../../core/record/format.ts";
import { nameToday } from "../../core/state/branch-renames.ts";
import { type DecisionView, decisionViews } from "../../core/state/decision-views.ts";
import { decisionLine, formatDecision, parseDecisions, resumedWith } from "../../core/state/decisions.ts";
import type { LedgerEntry } from "../../core/state/ledger.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { bearsOnWork, isOnBranch, type Workspace } from "../workspace.ts";
import { archivedEntries, entriesOfType, readMarkdownLog } from "./ledger.ts";
import { branchOfTask, taskIfReadable } from "./task.ts";

export const DECISIONS = "decisions.md";

const ORIGINS = ["decision.recorded", "continuity.resumed"] as const;

/** Oldest first. */
export const readDecisions = (state: StateDirectory): Decision[] =>
  parseDecisions(readMarkdownLog(state, DECISIONS, "decision.recorded"));

export function appendDecisions(state: StateDirectory, decisions: Decision[]): void {
  if (decisions.length === 0) return;
  state.create(DECISIONS, "# Decisions\n");
  state.append(DECISIONS, decisions.map(formatDecision).join(""));
}

/** How the ledger names a decision: by the record that it came with, or else by its title. */
const nameOf = (decision: Decision, { title }: DecisionView): string => resumedWith(decision) ?? title;

const isOfDay = ({ ts }: LedgerEntry, { date }: DecisionView): boolean => ts?.slice(0, 10) === date;

/** For each decision, the ledger's lines that recorded it or resumed it. One that was added by hand has none. */
function originsOf(state: StateDirectory, decisions: Decision[]): LedgerEntry[][] {
  if (decisions.length === 0) return [];
  const views = decisionViews(decisions);
  const names = views.map((view, at) => nameOf(decisions[at], view));
  const byName = new Map<string | undefined, LedgerEntry[]>();
  const add = (entry: LedgerEntry): void => {
    const name = entry.decision ?? entry.record?.slice(0, 16);
    byName.set(name, [...byName.get(name) ?? [], entry]);
  };
  for (const event of ORIGINS) for (const entry of entriesOfType(state, event)) add(entry);
  const isKnown = (name: string, at: number): boolean =>
    !!byName.get(name)?.some((entry) => entry.record || isOfDay(entry, views[at]));
  if (!names.every(isKnown)) archivedEntries(state, ORIGINS).forEach(add);
  return names.map((name, at) => {
    // A title may be used again on another day.
    const all = byName.get(name) ?? [];
    const sameDay = all.filter((entry) => entry.record || isOfDay(entry, views[at]));
    return sameDay.length > 0 ? sameDay : all;
  });
}

const hasTask = (decision: Decision): boolean => !["none", "-", undefined].includes(decisionLine(decision, "Task"));

/**
 * The log without what belongs to other branches. A decision stays with the branch on which it was made or resumed. One
 * that was made for a task is in view in its whole checkout, since the task may go on to another branch.
 */
export function decisionsInView(workspace: Workspace): Decision[] {
  const all = readDecisions(workspace.state);
  const origins = originsOf(workspace.state, all);
  const bears = (decision: Decision, entry: LedgerEntry): boolean =>
    hasTask(decision) && !resumedWith(decision) ? bearsOnWork(workspace, entry) : isOnBranch(workspace, entry);
  const resumed = new Set<string>();
  return all.filter((decision, at) => {
    if (origins[at].length > 0 && !origins[at].some((entry) => bears(decision, entry))) return false;
    // A record that was resumed on two branches has added its decisions twice.
    return !resumedWith(decision) || !resumed.has(decision.title) && resumed.add(decision.title);
  });
}

/** The same for a publication, which a damaged log must not stop. `unread` says what is wrong with it. */
export function readDecisionsIfSound(workspace: Workspace): { log: Decision[]; unread?: string } {
  try {
    return { log: decisionsInView(workspace) };
  } catch (error) {
    return { log: [], unread: asFailure(error).message };
  }
}

/** For each of the decisions, the branch on which it was made or resumed, as far as the ledger shows. */
export function branchesOfDecisions({ state, renames }: Workspace, decisions: Decision[]): (string | undefined)[] {
  return originsOf(state, decisions).map((entries) => {
    const { branch, ts } = entries.at(-1) ?? {};
    return branch && nameToday(branch, ts, renames);
  });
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
