// Rebuilds a local store that has lost records to a power cut or a deleted ref. The next sync adds those of the
// remote.
import { decodeRecord } from "../../core/codec/decode.ts";
import { Failure } from "../../core/failure.ts";
import { count } from "../../core/text.ts";
import { clearOwnLock, ownIndexLock } from "../../host/carry/head-and-index.ts";
import { gitDirectoryOf } from "../../host/git/worktrees.ts";
import { blankRefs, findDamage } from "../../host/store/damage.ts";
import { clearRefLocks, mendCodeRefs } from "../../host/store/mend.ts";
import { STORE_REF, trackingRef } from "../../host/store/refs.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import { findEntries } from "../../workspace/state/ledger.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { reopenStore, type WithStore } from "../../workspace/store/open.ts";
import { isLost } from "../../workspace/store/snapshot.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { incoming } from "./merge.ts";

const positionsOf = ({ state }: Workspace): string[] =>
  Object.values(readContinuity(state).branches).map(({ record }) => record);

async function salvage(workspace: WithStore): Promise<Contents> {
  const { store, identity, withdrawn, trust } = workspace;
  const { strandedRecords } = await import("../../host/store/salvage.ts");
  const stranded = new Map((await strandedRecords(workspace, identity)).map((found) => [found.stored.id, found]));
  // A publication that was killed before it counted leaves a record too. Bringing that back would fork the line.
  const logged = [...findEntries(workspace.state, { record: true })].map(({ record }) => String(record));
  // An autosave that was replaced is left over too.
  const others = [...stranded.values()].filter(({ stored }) =>
    stored.public_key !== trust.ownKey && !decodeRecord(stored).record.isSave
  );
  const wanted = new Set([...positionsOf(workspace), ...logged, ...others.map(({ stored }) => stored.id)]);
  for (const id of wanted) wanted.add(stranded.get(id)?.stored.record.parent ?? id);
  let local = await store.advance(await store.at(STORE_REF), ({ records }) => ({
    put: [...wanted].filter((id) => !records.has(id) && !withdrawn.has(id)).flatMap((id) =>
      stranded.get(id)?.file ?? []
    ),
    remove: [],
  }));
  for (const remote of workspace.config.remotes()) {
    const seen = await store.at(trackingRef(remote));
    local = await store.advance(local, (held) => incoming(seen, held));
  }
  return local;
}

async function rebuild(workspace: WithStore, cause: string): Promise<void> {
  const { records } = await salvage(workspace);
  workspace.terminal.notice(`warning: ${cause} It was rebuilt with the ${count(records.size, "record")} found here.`);
}

/** Mends blank refs and rebuilds a damaged store, and says whether there was anything to mend. */
async function rebuildIfDamaged(workspace: Workspace): Promise<boolean> {
  const mended = await mendCodeRefs(workspace);
  for (const { ref, isRestored } of mended) {
    const outcome = isRestored ? "restored" : "removed. git fsck --lost-found finds the commit, until git prunes it";
    workspace.terminal.notice(`warning: ${ref} was blank, and has been ${outcome}.`);
  }
  const damage = await findDamage(workspace);
  if (!damage) return mended.length > 0;
  await (await import("../../host/store/salvage.ts")).clearDamage(workspace, damage);
  await rebuild(await reopenStore(workspace), `The local store was damaged: ${damage.files[0]} was blank.`);
  return true;
}

/** Rebuilds a store that lacks a record which some branch stands on, and says whether it did. */
export async function rebuildIfShort(workspace: WithStore): Promise<boolean> {
  const local = await readLocal(workspace);
  if (!positionsOf(workspace).some((id) => isLost(workspace, local, id))) return false;
  await rebuild(workspace, "The local store lacked a record that this clone stands on.");
  return true;
}

/** Runs work that writes to the store. If it fails and the store proves damaged, it is run again on a rebuilt one. */
export async function onSoundStore<T>(workspace: Workspace, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const mayBeDamage = error instanceof Failure && /^(store_damaged|git_failed|blob_missing)$/.test(error.code);
    if (mayBeDamage && await rebuildIfDamaged(workspace)) return work();
    throw error;
  }
}

/** Comes before every sync. A blank ref or a stranded lock of ours may stop only the user's git, and never the sync. */
export async function mendRefs(workspace: Workspace): Promise<void> {
  await clearRefLocks(workspace);
  const gitDirectory = !workspace.isBare && gitDirectoryOf(workspace.top);
  if (gitDirectory && ownIndexLock(gitDirectory)) {
    await workspace.state.locked("continuity", () => clearOwnLock(gitDirectory));
  }
  if (blankRefs(workspace).length > 0) await rebuildIfDamaged(workspace);
}
