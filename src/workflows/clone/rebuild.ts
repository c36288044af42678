// Rebuilds a local store that has lost records to a power cut or a deleted ref. The next sync adds those of the
// remote.
import { Failure } from "../../core/failure.ts";
import { count } from "../../core/text.ts";
import { clearOwnLock, ownIndexLock } from "../../host/code/head-and-index.ts";
import type { Environment } from "../../host/environment.ts";
import { gitDirectoryOf } from "../../host/git/worktrees.ts";
import { readContinuity } from "../../host/state/continuity.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { blankFileOf, blankRefs, findDamage } from "../../host/store/damage.ts";
import { clearRefLocks, mendCodeRefs } from "../../host/store/mend.ts";
import { incoming } from "../../host/store/merge.ts";
import { STORE_REF, tipOf, trackingRef } from "../../host/store/refs.ts";
import type { Contents } from "../../host/store/store.ts";
import { type Clone, forgetStores, openClone } from "./open-clone.ts";
import { isLost } from "./snapshot.ts";

const positionsOf = ({ checkout }: Clone): string[] =>
  checkout ? Object.values(readContinuity(checkout.state).branches).map(({ record }) => record) : [];

async function salvage(clone: Clone): Promise<Contents> {
  const { env, store, repository, identity, checkout, withdrawn, trust } = clone;
  const { strandedRecords } = await import("../../host/store/salvage.ts");
  const stranded = new Map((await strandedRecords(repository, identity)).map((found) => [found.stored.id, found]));
  // A publication that was killed before it counted leaves a record too. Bringing that back would fork the line.
  const logged = checkout
    ? [...entriesHolding(checkout.state, "\"continuity.")].map(({ record }) => String(record))
    : [];
  const others = [...stranded.values()].filter(({ stored }) => stored.public_key !== trust.ownKey);
  const wanted = new Set([...positionsOf(clone), ...logged, ...others.map(({ stored }) => stored.id)]);
  for (const id of wanted) wanted.add(stranded.get(id)?.stored.record.parent ?? id);
  let local = await store.advance(await store.at(STORE_REF), ({ records }) => ({
    put: [...wanted].filter((id) => !records.has(id) && !withdrawn.has(id)).flatMap((id) =>
      stranded.get(id)?.file ?? []
    ),
    remove: [],
  }));
  for (const remote of (await env.config()).remotes()) {
    const seen = await store.at(trackingRef(remote));
    local = await store.advance(local, (held) => incoming(seen, held));
  }
  return local;
}

async function rebuild(clone: Clone, cause: string): Promise<void> {
  const { records } = await salvage(clone);
  clone.env.terminal.notice(`warning: ${cause} It was rebuilt with the ${count(records.size, "record")} found here.`);
}

/** False when no file of the store is damaged. */
export async function rebuildIfDamaged(env: Environment): Promise<boolean> {
  const repository = await env.repository();
  const mended = await mendCodeRefs(repository);
  for (const { ref, isRestored } of mended) {
    const outcome = isRestored ? "restored" : "removed. git fsck --lost-found finds the commit, until git prunes it";
    env.terminal.notice(`warning: ${ref} was blank, and has been ${outcome}.`);
  }
  const damage = await findDamage(repository);
  if (!damage) return mended.length > 0;
  await (await import("../../host/store/salvage.ts")).clearDamage(repository, damage);
  forgetStores(repository);
  await rebuild(await openClone(env), `The local store was damaged: ${damage.files[0]} was blank.`);
  return true;
}

/** False when the store holds every record that this checkout stands on. */
export async function rebuildIfShort(clone: Clone, local: Contents): Promise<boolean> {
  if (!positionsOf(clone).some((id) => isLost(clone, local, id))) return false;
  await rebuild(clone, "The local store lacked a record that this checkout stands on.");
  return true;
}

/** Runs work that writes to the store. If it fails and the store proves damaged, it is run again on a rebuilt one. */
export async function onSoundStore<T>(env: Environment, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const mayBeDamage = error instanceof Failure && /^(store_damaged|git_failed|blob_missing)$/.test(error.code);
    if (mayBeDamage && await rebuildIfDamaged(env)) return work();
    throw error;
  }
}

/** A quick look for the commonest damage: the store's ref or its commit is blank, or the ref has been removed. */
export async function needsRebuilding(env: Environment): Promise<boolean> {
  const checkout = await env.checkout();
  if (blankFileOf(checkout, STORE_REF)) return true;
  return Object.keys(readContinuity(checkout.state).branches).length > 0 && !await tipOf(checkout, STORE_REF);
}

/** Comes before every sync. A blank ref or a stranded lock of ours may stop only the user's git, and never the sync. */
export async function mendRefs(env: Environment): Promise<void> {
  const repository = await env.repository();
  await clearRefLocks(repository);
  const gitDirectory = repository.top && gitDirectoryOf(repository.top);
  if (gitDirectory && ownIndexLock(gitDirectory)) {
    await (await env.checkout()).state.locked("continuity", () => clearOwnLock(gitDirectory));
  }
  if (blankRefs(repository).length > 0) await rebuildIfDamaged(env);
}
