// Which record `arrive --take` is about, and whether HEAD can go to its commit without losing one of its own.
import type { Standpoint } from "../lineage/offers.ts";
import { isReadable, type RecordSummary } from "../record/summary.ts";
import { codeFor, isFamiliar, waitingCode } from "./lifetime.ts";

interface Chosen {
  /** The record to resume. */
  words: RecordSummary;
  /** The record whose code to take: that one, or one before it. Absent when none carries any. */
  code?: RecordSummary;
}

interface Choosing extends Standpoint {
  offers: { deciding: RecordSummary[] };
}

/**
 * `wanted` is the waiting code that this checkout has neither had nor dismissed. Undefined leaves the choice to a
 * person.
 */
export function chooseCode(
  { graph, trust, branch, position, offers: { deciding } }: Choosing,
  wanted: RecordSummary[],
  named?: RecordSummary,
): Chosen | undefined {
  const withCode = (words: RecordSummary): Chosen => ({ words, code: codeFor(graph, wanted, words) });
  if (named) return named.code ? { words: named, code: named } : withCode(named);
  const offer = deciding.length === 1 ? withCode(deciding[0]) : undefined;
  if (deciding.some((head) => head.branch === branch)) return offer;
  const atPosition = graph.survivor(position?.record);
  const here = atPosition && withCode(atPosition);
  if (here?.code && wanted.includes(here.code)) return here;
  if (deciding.length > 0) return offer;
  const elsewhere = wanted.filter((record) => record.branch !== branch && isFamiliar(trust, record.key));
  return elsewhere.length === 1 ? withCode(elsewhere[0]) : here;
}

/** The waiting code, less that of the records in `settled`. */
export const wantedCode = ({ graph, trust }: Standpoint, settled: ReadonlySet<string>): RecordSummary[] =>
  waitingCode(graph, trust).filter((record) => isReadable(record) && !settled.has(record.id));

export interface BranchState {
  /** A merge, rebase or the like that has stopped here. */
  unfinished?: string;
  /** Git would not make a branch of that name. */
  isMisnamed: boolean;
  /** The folder of another worktree that has the branch checked out. */
  worktree?: string;
  /** What this clone's branch of that name is to the arriving commit. */
  tip: "none" | "behind" | "ahead" | "diverged";
  /** HEAD is detached, with commits that nothing else holds. */
  strandsCommits: boolean;
}

export type BranchObstacle = "unfinished" | "misnamed" | "other_worktree" | "ahead" | "diverged" | "detached";

export function branchObstacle(branchState: BranchState): BranchObstacle | undefined {
  if (branchState.isMisnamed) return "misnamed";
  if (branchState.worktree !== undefined) return "other_worktree";
  if (branchState.unfinished !== undefined) return "unfinished";
  if (branchState.tip === "ahead" || branchState.tip === "diverged") return branchState.tip;
  return branchState.strandsCommits ? "detached" : undefined;
}
