// Saves what an exchange with a remote came to, and builds its result.
import { lineRelations } from "../../core/lineage/exchange.ts";
import { headsOf } from "../../core/lineage/lines.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import { timestamp } from "../../core/time.ts";
import { listedTrust } from "../../core/trust.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { diagnosticsOf, type Snapshot } from "../../workspace/store/snapshot.ts";
import { refreshSnapshot, unlistedIn } from "../offers/save.ts";
import { resumable, storeView } from "../offers/views.ts";
import { markSeen } from "../privacy/clearances.ts";
import type { Exchange, Stop } from "./exchange.ts";
import { type KeptBack, keptDiagnostics, keptFrom, keptToSave, markDelivered } from "./kept-back.ts";
import type { Synced } from "./results.ts";

function enrolment({ trust, key }: WithStore): Diagnostic[] {
  if (!key || listedTrust(trust, key.publicKey) !== "untrusted") return [];
  const remedy = trust.retired.has(key.publicKey)
    ? "Its key is retired: move node.json away, and enrol a new one with majordomus continuity trust add."
    : `Enrol it with majordomus continuity trust add ${key.publicKey}, and merge that change.`;
  const cause = "The trust list lacks this device, so others will refuse its records.";
  return [diagnostic("warning", "device_untrusted", `${cause} ${remedy}`)];
}

function lineRows({ lines, local }: Snapshot, { found, fetched }: Exchange): Synced["lines"] {
  if (!found) return [];
  const before = fetched.size > 0 ? new Map([...local.records].filter(([id]) => !fetched.has(id))) : local.records;
  const relationOf = lineRelations(before, found.records);
  return [...lines.byId.values()].map((line) => {
    const heads = headsOf(line);
    return { line: line.id, relation: relationOf(line.id, heads), heads: heads.map(({ id }) => id) };
  });
}

function actionOf({ fetched, published }: Exchange): Synced["action"] {
  if (fetched.size > 0) return published > 0 ? "exchanged" : "fetched";
  return published > 0 ? "published" : "none";
}

const withoutRepeats = (found: Diagnostic[]): Diagnostic[] => [
  ...new Map(found.map((one) => [`${one.code} ${one.path ?? one.message}`, one])).values(),
];

/** The saved counts are about this clone's own remote, even after a sync with another. */
export async function report(workspace: WithStore, remote: string, exchange: Exchange, stop?: Stop): Promise<Synced> {
  const { store } = workspace;
  const seen = await store.at(trackingRef(remote));
  if (exchange.published > 0) await markSeen(workspace, remote, "push", seen);
  await markDelivered(workspace, remote, seen);
  const own = ownIfKnown(workspace) ?? remote;
  const last_sync = { remote, at: timestamp(workspace.now()), outcome: stop?.outcome ?? "ok", detail: stop?.detail };
  let keptFromOwn: KeptBack | undefined;
  const snapshot = await refreshSnapshot(workspace, async (snapshot) => ({
    ...own === remote && { last_sync },
    ...keptToSave(keptFromOwn = await keptFrom(workspace, snapshot, own)),
    unlisted: await unlistedIn(workspace, snapshot),
  }));
  const kept = own === remote && keptFromOwn || await keptFrom(workspace, snapshot, remote);
  const failure = stop ? [diagnostic("error", stop.outcome, stop.detail)] : [];
  // What waits for this clone's own remote is no news after a sync with another.
  const heldBack = kept.heldBack.filter(({ why }) => own === remote || why !== "other_url");
  const warnings = [...keptDiagnostics({ ...kept, heldBack }), ...enrolment(workspace)];
  return {
    remote,
    action: stop?.outcome ?? actionOf(exchange),
    detail: stop?.detail,
    fetched: exchange.fetched.size,
    published: exchange.published,
    lines: lineRows(snapshot, exchange),
    store: storeView(snapshot.local, remote, seen, kept.ids),
    resumable: resumable(snapshot),
    diagnostics: withoutRepeats([...failure, ...exchange.diagnostics, ...diagnosticsOf(snapshot), ...warnings]),
  };
}
