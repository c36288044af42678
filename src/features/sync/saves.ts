// Moves autosaves between clones: fetches those that a remote lists, and finds what to push and remove.
import type { Delivered } from "../../core/carry/lifetime.ts";
import { savesToSend, spentSaves } from "../../core/lineage/saves.ts";
import { recordPath } from "../../core/record/format.ts";
import { isOwnDevice } from "../../core/trust.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import { rememberSavesOn, saveCommits, savesOn } from "../../host/store/saves.ts";
import { readAddresses } from "../../workspace/store/clearances.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import { withdrawnToRemove } from "./withdrawals.ts";

/** Fetches the listed saves that are news. Gives them, and whether one was replaced before it could be fetched. */
export async function fetchSaves(
  workspace: WithStore,
  link: RemoteLink,
): Promise<{ fetched: string[]; wasOvertaken: boolean }> {
  if (link.saves.size === 0) return { fetched: [], wasOvertaken: false };
  const [{ records }, here] = [await readLocal(workspace), await saveCommits(workspace)];
  // What was refused here is fetched again only when the remote has something else.
  const news = [...link.saves].filter(([id, commit]) =>
    !records.has(id) && !workspace.withdrawn.has(id) && here.get(id) !== commit
  )
    .map(([id]) => id);
  // Saved first, so that a sync with another remote never takes them for leftovers.
  const { key } = link.endpoint;
  rememberSavesOn(workspace, key, [...new Set([...savesOn(workspace, key), ...news])]);
  if (news.length === 0) return { fetched: [], wasOvertaken: false };
  await link.fetchSaves(news);
  const now = await saveCommits(workspace);
  const fetched = news.filter((id) => now.has(id));
  return { fetched, wasOvertaken: fetched.length < news.length };
}

/**
 * By record, the commit of each save that the remote is to have and lacks. Unless it `takesCode`, a save that is kept
 * only for its code would be sent by one round and removed by the next.
 */
export async function unsentSaves(
  workspace: WithStore,
  link: RemoteLink,
  local: Contents,
  keptBack: ReadonlySet<string>,
  takesCode: boolean,
): Promise<Map<string, string>> {
  if (local.saves.size === 0) return new Map();
  const [commits, addresses] = [await saveCommits(workspace), readAddresses(workspace)];
  const isDue = (id: string): boolean =>
    link.saves.get(id) !== commits.get(id) && !keptBack.has(id)
    && (addresses.get(id)?.remote ?? ownIfKnown(workspace)) === link.name;
  const graph = workspace.store.graphOf(local);
  const needed = savesToSend(graph, workspace.trust, local.saves, (id) => takesCode || link.code.has(id));
  return new Map(needed.filter(isDue).map((id) => [id, commits.get(id)!]));
}

/** A command line has a limit on its length, so one sync removes this many and leaves the rest to the next. */
const MOST_REMOVED = 100;

/** The saves to remove from the remote. Another person's are theirs to remove, unless the store has them by now. */
export function savesToRemove(
  workspace: WithStore,
  link: RemoteLink,
  local: Contents,
  delivered: Delivered,
  isInItsStore: (id: string) => boolean,
): string[] {
  const { trust } = workspace;
  const [listed, unwanted] = [[...link.saves.keys()], withdrawnToRemove(workspace, link)];
  // A withdrawal may be of a secret, so a person's sync asks even a host that has refused.
  if (link.keepsRefs) return link.isUnattended ? [] : listed.filter((id) => unwanted.has(id)).slice(0, MOST_REMOVED);
  const own = listed.filter((id) => local.saves.has(id) && isOwnDevice(trust, local.records.get(id)!.key));
  const spent = spentSaves(workspace.store.graphOf(local), trust, own, delivered);
  return listed.filter((id) => spent.has(id) || unwanted.has(id) || isInItsStore(id)).slice(0, MOST_REMOVED);
}

/** Makes saves part of the store, for good. */
export async function keepInStore({ store }: WithStore, local: Contents, saves: string[]): Promise<void> {
  const put = saves.filter((id) => local.saves.has(id)).map((id) => local.files.get(recordPath(id))!);
  if (put.length > 0) {
    await store.advance(local, ({ files }) => ({ put: put.filter(({ path }) => !files.has(path)), remove: [] }));
  }
}
