// A sync from the checkout's side: choosing the remote, running the exchange, and telling what came of it.
import { join } from "node:path";
import { beyond, lineRelations } from "../../core/lineage/exchange.ts";
import { headsOf } from "../../core/lineage/lines.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import { timestamp } from "../../core/time.ts";
import { listedTrust } from "../../core/trust.ts";
import type { Environment } from "../../host/environment.ts";
import { withLock } from "../../host/lock.ts";
import { personalSettings } from "../../host/settings/personal.ts";
import { carriersAmong } from "../../host/store/carrier.ts";
import { Exchange, type Stop } from "../../host/store/exchange.ts";
import { isPartial, RemoteLink } from "../../host/store/link.ts";
import { STORE_REF, trackingRef } from "../../host/store/refs.ts";
import { chooseRemote } from "../../host/store/remote.ts";
import type { Contents } from "../../host/store/store.ts";
import { type Clone, openClone } from "./clone.ts";
import { refreshStanding } from "./saving.ts";
import { diagnosticsOf, type Standing } from "./standing.ts";
import type { Synced } from "./sync.ts";
import { resumable, storeView } from "./views.ts";

/** Long enough for another process to wait out a slow pre-push hook. */
const PATIENCE_MS = 15 * 60_000;

function enrolment({ trust, key }: Clone): Diagnostic[] {
  if (!key || listedTrust(trust, key.publicKey) !== "untrusted") return [];
  const remedy = trust.retired.has(key.publicKey)
    ? "Its key is retired: move node.json away, and enrol a new one with majordomus continuity trust add."
    : `Enrol it with majordomus continuity trust add ${key.publicKey}, and merge that change.`;
  const cause = "The trust list lacks this device, so others will refuse its records.";
  return [diagnostic("warning", "device_untrusted", `${cause} ${remedy}`)];
}

function lineRows({ lines }: Standing, before: Contents, found: Contents | undefined): Synced["lines"] {
  if (!found) return [];
  const relationOf = lineRelations(before.records, found.records);
  return [...lines.byId.values()].map((line) => {
    const heads = headsOf(line);
    return { line: line.id, relation: relationOf(line.id, heads), heads: heads.map(({ id }) => id) };
  });
}

function actionOf({ fetched, published }: Exchange): Synced["action"] {
  if (fetched > 0) return published > 0 ? "exchanged" : "fetched";
  return published > 0 ? "published" : "none";
}

const withoutRepeats = (found: Diagnostic[]): Diagnostic[] => [
  ...new Map(found.map((one) => [`${one.code} ${one.path ?? one.message}`, one])).values(),
];

async function report(
  clone: Clone,
  remote: string,
  before: Contents,
  exchange: Exchange,
  stop?: Stop,
): Promise<Synced> {
  const seen = await clone.store.at(trackingRef(remote));
  const standing = await refreshStanding(clone, ({ local }) => ({
    last_sync: { remote, at: timestamp(clone.env.now()), outcome: stop?.outcome ?? "ok", detail: stop?.detail },
    pending: beyond(local.records, seen.records).filter(({ key }) => key === clone.trust.ownKey).length,
  }));
  const failure = stop ? [diagnostic("error", stop.outcome, stop.detail)] : [];
  return {
    remote,
    action: stop?.outcome ?? actionOf(exchange),
    detail: stop?.detail,
    fetched: exchange.fetched,
    published: exchange.published,
    lines: lineRows(standing, before, exchange.found),
    store: storeView(standing.local, remote, seen),
    resumable: resumable(standing),
    diagnostics: withoutRepeats([...failure, ...exchange.diagnostics, ...diagnosticsOf(standing), ...enrolment(clone)]),
  };
}

async function withoutRemote(clone: Clone): Promise<Synced> {
  await clone.store.advance(await clone.store.at(STORE_REF), ({ withdrawn }) => ({ put: [], remove: withdrawn }));
  const standing = await refreshStanding(clone, () => ({ pending: 0 }));
  const result = {
    store: storeView(standing.local),
    resumable: resumable(standing),
    diagnostics: diagnosticsOf(standing),
  };
  return { action: "no_remote", fetched: 0, published: 0, lines: [], ...result };
}

/** A partial clone that has fetched may lack the default branch's settings, without which nothing is published. */
export async function fetchSettings(env: Environment): Promise<void> {
  const remote = isPartial(await env.config()) ? await chooseRemote(env) : undefined;
  if (remote !== undefined) await (await RemoteLink.open(env, remote)).completeSettings();
}

export async function synchronise(env: Environment, input: { remote?: string; ref?: string }): Promise<Synced> {
  const remote = await chooseRemote(env, input.remote);
  if (remote === undefined) return withoutRemote(await openClone(env));
  const link = await RemoteLink.open(env, remote);
  await link.completeSettings();
  const clone = await openClone(env);
  const { repository, store, declarations } = clone;
  const { ref } = personalSettings(await env.config());
  const carriers = await carriersAmong(repository.git, input.ref, ref, declarations.shared.ref);
  return withLock(join(repository.ownDirectory, "sync.lock"), async () => {
    const before = await store.at(STORE_REF);
    const exchange = new Exchange(store, before, link, carriers);
    return report(clone, remote, before, exchange, await exchange.run());
  }, PATIENCE_MS);
}
