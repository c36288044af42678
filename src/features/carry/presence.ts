// Whether code that this checkout carried or took is still in it. It opens no payload, so that a hook can ask.
import { hadWhole, isStillThere } from "../../core/carry/lifetime.ts";
import { remainsOf } from "../../host/carry/remains.ts";
import { readState } from "../../host/carry/state-commit.ts";
import { otherCheckouts } from "../../host/git/worktrees.ts";
import { StateDirectory } from "../../host/state-directory.ts";
import { type CheckoutCode, readCheckoutCode } from "../../workspace/state/code.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** `tip` is the commit of the code's branch here. A state that git has pruned is taken to have been worked on since. */
export async function hasCodeOf(
  workspace: Workspace,
  record: string,
  tip: string | undefined,
  publishedAt = "",
): Promise<boolean> {
  const { held } = readCheckoutCode(workspace);
  const had = hadWhole(held).has(record) && held.find((one) => one.record === record);
  if (!had) return false;
  const state = await readState(workspace.git, had.state);
  if (!state) return true;
  if (state.head && !tip) return false;
  const changes = await workspace.changes.inStatus();
  return isStillThere(had, await remainsOf({ ...workspace, head: tip }, had, state, changes, publishedAt));
}

/** What each checkout of the clone has carried or taken, this one first. */
export async function codeOfCheckouts(workspace: Workspace): Promise<CheckoutCode[]> {
  const tops = [workspace.top, ...await otherCheckouts(workspace)];
  return tops.map((top) => readCheckoutCode({ checkoutState: new StateDirectory(top) }));
}

/** The records whose code some checkout of the clone builds on. */
export async function heldAnywhere(workspace: Workspace): Promise<Set<string>> {
  return new Set((await codeOfCheckouts(workspace)).flatMap(({ held }) => held.map(({ record }) => record)));
}
