// Gathers whether the next record of this branch is private.
import { Failure } from "../../core/failure.ts";
import { decidePrivacy, type Ground, type PrivacyVerdict } from "../../core/privacy/decide.ts";
import type { Checkout } from "../../host/checkout.ts";
import { ensureDeviceKey } from "../../host/device.ts";
import type { Environment } from "../../host/environment.ts";
import { unpushedCommits } from "../../host/git/commits.ts";
import { readCodeNotes } from "../../workspace/state/code.ts";
import { hasHadPrivateWork, isOnPrivateLine, notePrivateWork } from "../../workspace/state/private-work.ts";
import { type Clone, openClone } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { privacyOfClone } from "./clone.ts";
import { type Readers, readersNow } from "./readers.ts";

export interface PrivacyInput {
  private?: boolean;
  public?: boolean;
  accept_readers?: boolean;
  /** Nobody gave a command for this publication. */
  isAutomatic?: boolean;
}

export interface Privacy extends Readers {
  ground: Ground;
}

/** `--private` makes the clone private at once, so that a handover which it fails to publish never goes in clear later. */
export async function notePrivacyFlags(env: Environment, input: PrivacyInput): Promise<void> {
  if (input.private && input.public) throw new Failure("usage", "usage", "Pass --private or --public, not both.");
  if (input.private) notePrivateWork(await env.checkout());
}

/** A private record that this device cannot read has given it nothing to keep. */
async function followsPrivateRecord({ store }: Clone, { graph, position, local }: Snapshot): Promise<boolean> {
  const nearest = graph.wayBack(graph.survivor(position?.record)).find(({ readers }) => readers);
  if (nearest) await store.unlock(local, [nearest]);
  return nearest?.access === "open";
}

/** Code that was taken from a private record follows a `git switch` to any branch, until it is pushed or put away. */
async function mayHavePrivateCode(checkout: Checkout, { local }: Snapshot): Promise<boolean> {
  if (!readCodeNotes(checkout.state).held.some(({ record }) => local.records.get(record)?.readers)) return false;
  return (await checkout.changes.paths()).length > 0 || await unpushedCommits(checkout.git, checkout.head) > 0;
}

/** `writtenOn` is the branch of the handover, where that may be another than the present one. */
export async function judgePrivacy(
  clone: Clone,
  snapshot: Snapshot,
  input: PrivacyInput,
  writtenOn?: string,
): Promise<PrivacyVerdict> {
  const [checkout, ofClone] = await Promise.all([clone.env.checkout(), privacyOfClone(clone, snapshot.local)]);
  const continuesPrivate = !ofClone && (
    [...new Set([checkout.branch, writtenOn ?? checkout.branch])].some((branch) =>
      isOnPrivateLine({ ...checkout, branch })
    )
    || await followsPrivateRecord(clone, snapshot) || await mayHavePrivateCode(checkout, snapshot)
  );
  const asked = input.private ? "private" : input.public ? "public" : undefined;
  return decidePrivacy({ asked, isAutomatic: input.isAutomatic, ofClone, continuesPrivate });
}

/** The same ahead of publishing, with what it was judged on. It makes this device's key if there is none. */
export async function foreseePrivacy(
  env: Environment,
  input: PrivacyInput,
): Promise<{ clone: Clone; snapshot: Snapshot; isPrivate: boolean }> {
  await ensureDeviceKey(env.variables, env.now());
  const clone = await openClone(env);
  const snapshot = await readSnapshot(clone);
  return { clone, snapshot, isPrivate: (await judgePrivacy(clone, snapshot, input)).is === "private" };
}

/** Whether this branch's last record is private and for other readers than a new one would be. */
export async function haveReadersChanged(env: Environment, input: PrivacyInput): Promise<boolean> {
  const checkout = await env.checkout();
  if (input.public || !hasHadPrivateWork(checkout, checkout) && !isOnPrivateLine(checkout)) return false;
  const clone = await openClone(env);
  const snapshot = await readSnapshot(clone);
  const last = snapshot.local.records.get(snapshot.position?.record ?? "");
  const whole = last?.readers ? await clone.store.admitAgain(snapshot.local, last.id) : undefined;
  if (!whole || "refusal" in whole || !whole.audience) return false;
  const now = await readersNow(clone, snapshot, input, false);
  return whole.audience !== now.audience || !!input.accept_readers && now.unconfirmed.length > 0;
}
