// A checkout may leave a branch seconds after a commit, or take its edits along. The branch's last save would then be
// out of date for good, so it is saved once more, as git has it now.
import { tipOfBranch } from "../../host/carry/branch.ts";
import { defaultBranchNames } from "../../host/git/branches.ts";
import { worktreeWith } from "../../host/git/worktrees.ts";
import { asIfAt } from "../../workspace/open.ts";
import { forgetVisit, visitedBranches } from "../../workspace/state/activity.ts";
import { changeCheckoutCode, readCheckoutCode } from "../../workspace/state/code.ts";
import { readContinuity, withPositionOf, writeContinuity } from "../../workspace/state/continuity.ts";
import { isDerived } from "../../workspace/state/notes.ts";
import { resolveNotes } from "../../workspace/state/resolution.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readSnapshot } from "../../workspace/store/snapshot.ts";
import { grownFrom } from "../carry/continued.ts";
import { ownSaves } from "../leave/place-in-series.ts";
import { saveBranch, type SaveOutcome } from "./save.ts";

/**
 * An agent often begins on the default branch, and makes a branch for the work a little later. If nothing but saves
 * tells of that beginning, they go on as the new branch's, and nothing stays on offer on the default one.
 */
export async function followNewBranch(workspace: WithStore): Promise<void> {
  const { state, stateKey, branch } = workspace;
  const usual = defaultBranchNames(workspace);
  const from = visitedBranches(workspace).find((name) => usual.includes(name));
  if (!from || branch === undefined || usual.includes(branch)) return;
  await state.locked("continuity", async () => {
    const snapshot = await readSnapshot(workspace);
    const last = snapshot.graph.records.get(snapshot.state.branches[from]?.record);
    if (snapshot.position || !last || last.parent || !ownSaves(workspace, snapshot).has(last.id)) return;
    const authored = resolveNotes({ ...workspace, branch: from, stateKey: from }, "handover", undefined)?.authored;
    const hasMoved = !last.code?.commits
      && (await grownFrom(workspace, snapshot)).some(({ held }) => held.record === last.id);
    if (!hasMoved || authored && !isDerived(authored)) return;
    const saved = readContinuity(state);
    const moved = withPositionOf(saved, stateKey, saved, from);
    // With a mark that no checkout has, the next save is due whatever else has changed.
    moved.branches[stateKey] = { ...moved.branches[stateKey], here: {} };
    writeContinuity(state, { ...moved, published: saved.published });
    changeCheckoutCode(workspace, ({ held }) => ({
      held: held.map((one) => one.branch === from ? { ...one, branch: stateKey } : one),
    }));
  });
}

/** Edits that were never sent from a branch need no save to say that they are gone. */
function hasNoNews(workspace: WithStore, branch: string, head: string): boolean {
  const position = readContinuity(workspace.state).branches[branch];
  const hadCode = readCheckoutCode(workspace).held.some((one) => one.branch === branch);
  return position?.here?.head === head && position.here.edits !== undefined && !hadCode;
}

/** `now` is when the present branch was saved. These saves are no newer, so that is still the newest work. */
export async function saveLeftBranches(workspace: WithStore, now: Date): Promise<SaveOutcome[]> {
  const outcomes: SaveOutcome[] = [];
  for (const branch of visitedBranches(workspace).filter((name) => name !== workspace.branch)) {
    const head = await tipOfBranch(workspace, branch);
    if (head && !await worktreeWith(workspace, branch) && !hasNoNews(workspace, branch, head)) {
      outcomes.push(await saveBranch({ ...await asIfAt(workspace, { branch, head }), now: () => now }));
    }
    forgetVisit(workspace, branch);
  }
  return outcomes;
}
