// Settles who can read the next record of this branch.
import { decidePrivacy, type Ground, type PrivacyFacts } from "../../core/privacy/decide.ts";
import { unpushedCommits } from "../../host/git/commits.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import { hasHadPrivateWork, isOnPrivateLine } from "../../workspace/state/private-work.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { privacyOfClone, privacyRequired } from "./clone.ts";
import { type Readers, readersNow } from "./readers.ts";

/** A private record that this device cannot read has given it nothing to keep. */
async function followsPrivateRecord({ store }: WithStore, { graph, position, local }: Snapshot): Promise<boolean> {
  const nearest = graph.wayBack(graph.survivor(position?.record)).find(({ readers }) => readers);
  if (nearest) await store.unlock(local, [nearest]);
  return nearest?.access === "open";
}

/** Code that was taken from a private record follows a `git switch` to any branch, until it is pushed or put away. */
async function mayHavePrivateCode(workspace: Workspace, { local }: Snapshot): Promise<boolean> {
  if (!readCheckoutCode(workspace).held.some(({ record }) => local.records.get(record)?.readers)) return false;
  return (await workspace.changes.paths()).length > 0 || await unpushedCommits(workspace.git, workspace.head) > 0;
}

/** What a publication's flags say about its readers. */
export interface PrivacyIntent extends Pick<PrivacyFacts, "asked" | "isAutomatic"> {
  acceptsReaders: boolean;
}

/** Who can read a record. One that is `words_only` is in clear although the work is private. */
export type Audience = { is: "plain" } | { is: "words_only" } | { is: "private"; ground: Ground } & Readers;

/** `writtenOn` is the branch of the handover, which may be another than the present one. */
async function continuesPrivateWork(
  workspace: WithStore,
  snapshot: Snapshot,
  writtenOn = workspace.stateKey,
): Promise<boolean> {
  return [...new Set([workspace.stateKey, writtenOn])].some((stateKey) => isOnPrivateLine({ ...workspace, stateKey }))
    || await followsPrivateRecord(workspace, snapshot) || await mayHavePrivateCode(workspace, snapshot);
}

/** It may ask the person about readers that the repository proposes. */
export async function settleAudience(
  workspace: WithStore,
  snapshot: Snapshot,
  intent: PrivacyIntent,
  writtenOn?: string,
): Promise<Audience> {
  const ofClone = await privacyOfClone(workspace, snapshot.local);
  const continuesPrivate = !ofClone && await continuesPrivateWork(workspace, snapshot, writtenOn);
  const verdict = decidePrivacy({ ...intent, ofClone, continuesPrivate });
  if (verdict.is === "refused") throw privacyRequired("published");
  if (verdict.is !== "private") return verdict;
  return { ...verdict, ...await readersNow(workspace, snapshot, intent.acceptsReaders ? "accept" : "ask") };
}

/** Whether this branch's last record is private and for other readers than a new one would be. */
export async function haveReadersChanged(opened: Workspace, intent: PrivacyIntent): Promise<boolean> {
  if (intent.asked === "public" || !hasHadPrivateWork(opened) && !isOnPrivateLine(opened)) return false;
  const workspace = await openStore(opened);
  const snapshot = await readSnapshot(workspace);
  const last = snapshot.local.records.get(snapshot.position?.record ?? "");
  const whole = last?.readers ? await workspace.store.admitAgain(snapshot.local, last.id) : undefined;
  if (!whole || "refusal" in whole || !whole.audience) return false;
  const now = await readersNow(workspace, snapshot, "leave_out");
  return whole.audience !== now.digest || intent.acceptsReaders && now.unconfirmed.length > 0;
}
