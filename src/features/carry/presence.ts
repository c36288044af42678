// Whether carried code is in this checkout. It opens no payload, so that a hook can ask.
import { hadWhole, type HeldCode, isStillThere, sentCode } from "../../core/carry/lifetime.ts";
import { editsBeyond, remainsOf } from "../../host/carry/remains.ts";
import { type CodeState, readState } from "../../host/carry/state-commit.ts";
import { ancestryOf } from "../../host/git/ancestry.ts";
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

/**
 * Whether code is only commits that the branch at `tip` holds, however they came. It is not, where its author has undone
 * edits or commits that were sent from here. `continued` names the code that it went on from.
 */
export async function hasCommitsOf(
  workspace: Workspace,
  { files, head }: { files?: number; head?: string },
  tip: string | undefined,
  continued?: string[],
): Promise<boolean> {
  if (files !== 0 || !/^(same|ancestor)$/.test(await ancestryOf(workspace, head, tip))) return false;
  const code = readCheckoutCode(workspace);
  const sent = await statesOf(workspace, [...new Set([...code.held, ...sentCode(code, continued)])]);
  if (tip !== head) return !sent.some((state) => state.head === tip);
  const changes = sent.length > 0 ? await workspace.changes.inStatus() : [];
  return (await editsBeyond(workspace, sent, changes)).length === changes.length;
}

/** One that git has pruned is left out. */
export async function statesOf(workspace: Workspace, sent: HeldCode[]): Promise<CodeState[]> {
  return (await Promise.all(sent.map(({ state }) => readState(workspace.git, state)))).filter((one) =>
    one !== undefined
  );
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
