// Finds the branch that a person means by a name, and what work this clone knows of on it.
import { commandFor } from "../../core/advice.ts";
import { cited } from "../../core/briefing/phrases.ts";
import { Failure } from "../../core/failure.ts";
import { branchesWithWork, type EndingFacts } from "../../core/lineage/ending.ts";
import { firstOf } from "../../core/text.ts";
import { tipOfBranch } from "../../host/carry/branch.ts";
import { defaultBranchNames } from "../../host/git/branches.ts";
import type { ContinuityState } from "../../workspace/state/continuity.ts";
import { findEntries } from "../../workspace/state/ledger.ts";
import { isEnding } from "../../workspace/state/notes.ts";
import { isQuotedSince } from "../../workspace/state/quotes.ts";
import { unpublishedHandover } from "../../workspace/state/resolution.ts";
import { isUnfinished, taskOfBranch } from "../../workspace/state/task.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { branchOfKey, type Workspace } from "../../workspace/workspace.ts";

export function endingFacts(workspace: Workspace, { graph, trust, merged, state }: Snapshot): EndingFacts {
  const named = Object.entries(state.branches).filter(([key]) => branchOfKey(key) === key);
  const positions = new Map(named.map(([branch, { record }]) => [branch, record]));
  return { graph, trust, merged, positions, sharedBranches: defaultBranchNames(workspace) };
}

/** Whether the branch has words that no record holds. A task counts as such until the branch has a record. */
export function hasUnsentWork(workspace: Workspace, state: ContinuityState, branch: string): boolean {
  if (isQuotedSince(workspace.state, branch, state.branches[branch]?.at)) return true;
  const unsent = unpublishedHandover({ ...workspace, branch, stateKey: branch }, state);
  return unsent ? !isEnding(unsent) : !state.branches[branch] && isUnfinished(taskOfBranch(workspace.state, branch));
}

/** The branches with work that has not ended, in the store or only in this clone. */
function unfinishedBranches(workspace: Workspace, snapshot: Snapshot): string[] {
  const logged = new Set([...findEntries(workspace.state, { branch: true })].map(({ branch }) => branch!));
  const local = [...logged].filter((key) => branchOfKey(key) === key && hasUnsentWork(workspace, snapshot.state, key));
  return [...new Set([...branchesWithWork(endingFacts(workspace, snapshot)), ...local])];
}

/** A branch may really be called `origin/x`, so the name as typed comes first if it is that of a branch or of work. */
export async function branchMeant(workspace: Workspace, snapshot: Snapshot, spellings: string[]): Promise<string> {
  const known = [...snapshot.graph.records.values()].map(({ branch }) => branch);
  const names = new Set([...known, ...unfinishedBranches(workspace, snapshot)]);
  for (const name of spellings) if (names.has(name) || await tipOfBranch(workspace, name)) return name;
  return spellings.at(-1)!;
}

const MOST_LISTED = 20;

/** The name is not repeated, since what was typed in its place may be anything. */
export function noWork(workspace: Workspace, snapshot: Snapshot, isOutOfDate: boolean): Failure {
  const names = unfinishedBranches(workspace, snapshot).map((name) => cited(name, 120));
  const cause = isOutOfDate
    ? "This clone knows of no work on a branch of that name, and the remote could not be asked."
    : "There is no work on a branch of that name, so there is nothing to end.";
  const others = names.length > 0
    ? `These branches have some: ${firstOf(names, MOST_LISTED).join(", ")}.`
    : "No other branch has any.";
  const detached = snapshot.offers.trusted.find(({ branch }) => branch === undefined);
  const unnamed = detached
    ? ` To end the work on a detached HEAD: ${commandFor({ do: "done", record: detached.id })}`
    : "";
  return new Failure("missing", "no_work", `${cause} ${others}${unnamed}`);
}
