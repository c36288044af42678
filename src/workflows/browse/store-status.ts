// Describes the local store and the place of this checkout in it, with no network.
import { byTime } from "../../core/record/summary.ts";
import type { RecordList, StoreStatus } from "../../core/results/store.ts";
import { DETACHED } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { readPlace } from "../../host/git/repository.ts";
import { ownRemote } from "../../host/store/destination.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { keptDiagnostics, keptFrom } from "../clone/kept-back.ts";
import { openClone } from "../clone/open-clone.ts";
import { diagnosticsOf, readOpenedSnapshot, readSnapshot } from "../clone/snapshot.ts";
import { lineViews, resumable, storeView } from "../clone/views.ts";
import { unpublishedHandover } from "../publish/saved-handover.ts";

export async function listRecords(env: Environment): Promise<RecordList> {
  const snapshot = await readOpenedSnapshot(await openClone(env));
  const records = snapshot.graph.inOrder(byTime);
  return { records: records.map(snapshot.view), lines: lineViews(snapshot), diagnostics: diagnosticsOf(snapshot) };
}

export async function storeStatus(env: Environment): Promise<StoreStatus> {
  const [clone, remote] = await Promise.all([openClone(env), ownRemote(env)]);
  const { checkout, repository } = clone;
  const [snapshot, changed, place] = await Promise.all([
    readSnapshot(clone),
    checkout ? checkout.changes.paths() : [],
    checkout ?? readPlace(repository.git),
  ]);
  const seen = remote === undefined ? undefined : await clone.store.at(trackingRef(remote));
  const kept = await keptFrom(clone, snapshot, remote);
  const store = storeView(snapshot.local, remote, seen, kept.ids);
  const offers = resumable(snapshot);
  const next = [
    checkout && unpublishedHandover(checkout, snapshot.state) && "publish",
    store.sync !== "in_sync" && store.sync !== "no_remote" && "sync",
    offers.length > 0 && "plan",
  ];
  return {
    repository: clone.identity,
    device: clone.key?.device ?? null,
    branch: place.branch ?? DETACHED,
    head: place.head,
    working_tree: changed.length > 0 ? "dirty" as const : "clean" as const,
    position: snapshot.position,
    store,
    last_sync: snapshot.state.last_sync,
    lines: lineViews(snapshot),
    resumable: offers,
    diagnostics: [...keptDiagnostics(kept), ...diagnosticsOf(snapshot)],
    next: next.flatMap((name) => name ? `majordomus continuity ${name}` : []),
  };
}
