// After a sync, lets go of the autosaves that this clone has no more use for.
import { spentSaves } from "../../core/lineage/saves.ts";
import { isOwnDevice } from "../../core/trust.ts";
import { dropRefs, setRefs } from "../../host/carry/refs.ts";
import { noteSpent } from "../../host/carry/spent.ts";
import { endpointKeys } from "../../host/store/endpoints.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import {
  KEPT_REFS,
  objectsOfSave,
  rememberReplaced,
  rememberSavesOn,
  SAVE_REFS,
  saveCommits,
  savesOn,
  savesUnder,
} from "../../host/store/saves.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { changeAddresses, readAddresses } from "../../workspace/store/clearances.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import { heldAnywhere } from "../carry/presence.ts";

/**
 * A save stays on offer while a remote lists it. One that was refused stays too, so that it is not fetched at every sync.
 * So does a save that is still needed, if this device made it, or another of this person's pushed it straight here.
 */
async function staysOnOffer(
  workspace: WithStore,
  local: Contents,
  vanished: string[],
): Promise<(id: string) => boolean> {
  const { trust, withdrawn } = workspace;
  const listed = new Set((await endpointKeys(workspace)).flatMap((key) => savesOn(workspace, key)));
  const spent = spentSaves(workspace.store.graphOf(local), trust, local.saves);
  return (id) => {
    if (!local.saves.has(id)) return listed.has(id) && !local.records.has(id) && !withdrawn.has(id);
    const { key } = local.records.get(id)!;
    return listed.has(id)
      || !spent.has(id) && (key === trust.ownKey || isOwnDevice(trust, key) && !vanished.includes(id));
  };
}

async function forget(workspace: WithStore, local: Contents, commits: [id: string, commit: string][]): Promise<void> {
  rememberReplaced(workspace, commits.map(([id]) => [id, local.records.get(id)!.serial!]));
  if (commits.some(([id]) => readAddresses(workspace).has(id))) {
    await changeAddresses(workspace, (all) => commits.forEach(([id]) => all.delete(id)));
  }
  for (const [id, commit] of commits) noteSpent(workspace, await objectsOfSave(workspace, id, commit));
}

export async function tidySaves(workspace: WithStore, links: RemoteLink[] = []): Promise<void> {
  const listed = links.filter(({ isListed }) => isListed);
  const vanished = listed.flatMap(({ endpoint, saves }) =>
    savesOn(workspace, endpoint.key).filter((id) => !saves.has(id))
  );
  for (const { endpoint, saves } of listed) rememberSavesOn(workspace, endpoint.key, [...saves.keys()]);
  if ((await saveCommits(workspace)).size === 0) return;
  await workspace.state.locked("continuity", async () => {
    const local = await readLocal(workspace);
    const held = await new LenientReader().attempt(() => heldAnywhere(workspace));
    if (!held) return;
    const positions = Object.values(readContinuity(workspace.state).branches).map(({ record }) => record);
    const isUsed = (id: string): boolean => local.saves.has(id) && (held.has(id) || positions.includes(id));
    const isOffered = await staysOnOffer(workspace, local, vanished);
    const [offered, kept, all] = await Promise.all([
      savesUnder(workspace, SAVE_REFS),
      savesUnder(workspace, KEPT_REFS),
      saveCommits(workspace),
    ]);
    // Nobody removes this device's own save while it is on offer.
    const isSafe = (id: string): boolean =>
      kept.has(id) || isOffered(id) && local.records.get(id)!.key === workspace.trust.ownKey;
    await setRefs(
      workspace,
      [...offered].flatMap(([id, commit]) => isUsed(id) && !isSafe(id) ? [[KEPT_REFS + id, commit]] : []),
    );
    const isGone = (id: string): boolean => local.saves.has(id) && !isUsed(id) && !(offered.has(id) && isOffered(id));
    await forget(workspace, local, [...all].filter(([id]) => isGone(id)));
    await dropRefs(workspace, [
      ...[...offered.keys()].filter((id) => !isOffered(id)).map((id) => SAVE_REFS + id),
      ...[...kept.keys()].filter((id) => !isUsed(id)).map((id) => KEPT_REFS + id),
    ]);
  });
}
