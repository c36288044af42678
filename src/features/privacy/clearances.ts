// Keeps track of where each record in clear may go: the remote that it was left for, and those that have held it.
import type { Clearance } from "../../core/privacy/clearance.ts";
import { type Endpoint, endpointKeys, mainEndpoint, pushEndpoints } from "../../host/store/endpoints.ts";
import { STORE_REF, trackingRef, trackingRefs } from "../../host/store/refs.ts";
import {
  addGrants,
  byRecord,
  type Clearances,
  type Grant,
  readAddresses,
  readGrants,
} from "../../workspace/store/clearances.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";

/** By its key, what this clone last saw at each endpoint of its remotes. */
export async function remoteStores(workspace: WithStore): Promise<Map<string, Contents>> {
  const read = async (key: string): Promise<[string, Contents]> => [key, await workspace.store.at(trackingRef(key))];
  return new Map(await Promise.all((await endpointKeys(workspace)).map(read)));
}

/** In a store that predates clearances, this device's unsent records are cleared for the remotes that they wait for. */
async function firstGrants(workspace: WithStore): Promise<Grant[]> {
  const { store, trust, config } = workspace;
  const own = [...(await store.at(STORE_REF)).records.values()].filter(({ key, readers }) =>
    key === trust.ownKey && !readers
  );
  if (own.length === 0) return [];
  // A remote that has been renamed or removed keeps its tracking ref under the old name.
  const stores = await Promise.all((await trackingRefs(workspace)).map((ref) => store.at(ref)));
  const addresses = readAddresses(workspace);
  const unsent = own.filter(({ id }) =>
    !addresses.get(id)?.isDelivered && !stores.some(({ records }) => records.has(id))
  );
  return Promise.all([undefined, ...config.remotes()].map(async (remote) => ({
    kind: "left",
    url: remote && (await mainEndpoint(workspace, remote)).digest,
    records: unsent.map(({ id }) => id).filter((id) => addresses.get(id)?.remote === remote),
  })));
}

export const readClearances = async (workspace: WithStore): Promise<Clearances> =>
  byRecord(readGrants(workspace) ?? await firstGrants(workspace));

/**
 * Saves the first clearances if there are none. Call it before a fetch or a publication, while the tracking refs still
 * show what has been sent.
 */
export async function beginClearances(workspace: WithStore): Promise<void> {
  if (!readGrants(workspace)) await addGrants(workspace, await firstGrants(workspace));
}

/** A name that no remote can have, for a record that is left for none. */
export const NO_REMOTE = ":";

/** Clears `records` for wherever `remote` pushes to. With none, they are for the first remote that is synced with. */
export async function grant(
  workspace: WithStore,
  kind: Clearance["kind"],
  records: string[],
  remote?: string,
): Promise<void> {
  await beginClearances(workspace);
  const urls = remote ? (await pushEndpoints(workspace, remote)).map(({ digest }) => digest) : [undefined];
  await addGrants(workspace, urls.map((url) => ({ kind, url, records })));
}

/** Saves that an endpoint holds these records in clear. */
export async function markSeen(workspace: WithStore, { digest: url }: Endpoint, { records }: Contents): Promise<void> {
  const plain = [...records.values()].filter(({ readers }) => !readers).map(({ id }) => id);
  if (plain.length === 0) return;
  const grants = readGrants(workspace) ?? [];
  const known = new Set(grants.flatMap((one) => one.kind === "seen" && one.url === url ? one.records : []));
  const fresh = plain.filter((id) => !known.has(id));
  if (fresh.length > 0) await addGrants(workspace, [{ kind: "seen", url, records: fresh }]);
}

/** The first remote that is known to hold the record. */
export async function remoteHolding(workspace: WithStore, id: string): Promise<string | undefined> {
  const stores = await remoteStores(workspace);
  return workspace.config.remotes().find((name) => stores.get(name)?.records.has(id));
}
