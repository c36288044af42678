// One sync: choose the remote, run the exchange, then save and report what came of it.
import { join } from "node:path";
import { keptBack } from "../../core/lineage/addresses.ts";
import { beyond, lineRelations } from "../../core/lineage/exchange.ts";
import { headsOf } from "../../core/lineage/lines.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import type { Synced } from "../../core/results/sync.ts";
import { timestamp } from "../../core/time.ts";
import { listedTrust } from "../../core/trust.ts";
import type { Environment } from "../../host/environment.ts";
import { withLock } from "../../host/lock.ts";
import { isStoreReadOnly, outsideSandbox, READ_ONLY } from "../../host/sandbox.ts";
import { personalSettings } from "../../host/settings/personal.ts";
import { readAddresses } from "../../host/store/addresses.ts";
import { carriersAmong } from "../../host/store/carrier.ts";
import { findDamage, storeDamaged } from "../../host/store/damage.ts";
import { chooseRemote, ownRemote } from "../../host/store/destination.ts";
import { Exchange, type KeptBack, type Stop } from "../../host/store/exchange.ts";
import { isPartial, RemoteLink } from "../../host/store/link.ts";
import { STORE_REF, trackingRef } from "../../host/store/refs.ts";
import type { Contents } from "../../host/store/store.ts";
import { noteDelivered, releaseWaiting, waitingAt, waitingDiagnostics } from "../clone/kept-back.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";
import { onSoundStore, rebuildIfShort } from "../clone/rebuild.ts";
import { refreshSnapshot, unlistedIn } from "../clone/save-snapshot.ts";
import { diagnosticsOf, readSnapshot, type Snapshot } from "../clone/snapshot.ts";
import { resumable, storeView } from "../clone/views.ts";
import { codePolicy, dropEndedCode } from "./code-policy.ts";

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

function lineRows({ lines }: Snapshot, before: Contents, found: Contents | undefined): Synced["lines"] {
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

/**
 * This clone's own remote, or undefined if its setting is wrong. That must not stop a sync with a remote that was
 * named.
 */
const ownIfKnown = (env: Environment): Promise<string | undefined> => ownRemote(env).catch(() => undefined);

/**
 * Saves the outcome and builds the result. The saved counts are about this clone's own remote, even after a sync with
 * another.
 */
async function report(
  clone: Clone,
  remote: string,
  before: Contents,
  exchange: Exchange,
  stop?: Stop,
): Promise<Synced> {
  const { env, store, trust } = clone;
  const seen = await store.at(trackingRef(remote));
  await noteDelivered(env, remote, seen);
  const own = await ownIfKnown(env) ?? remote;
  const seenOwn = own === remote ? seen : await store.at(trackingRef(own));
  const last_sync = { remote, at: timestamp(env.now()), outcome: stop?.outcome ?? "ok", detail: stop?.detail };
  const snapshot = await refreshSnapshot(clone, async (snapshot) => {
    const { kept, counts } = waitingAt(clone, snapshot.local, own, seenOwn);
    return {
      ...own === remote && { last_sync },
      pending:
        beyond(snapshot.local.records, seenOwn.records).filter(({ id, key }) => key === trust.ownKey && !kept.has(id))
          .length,
      waits_for: counts.size > 0 ? [...counts.keys()] : undefined,
      unlisted: await unlistedIn(clone, snapshot),
    };
  });
  const waiting = waitingAt(clone, snapshot.local, remote, seen);
  const failure = stop ? [diagnostic("error", stop.outcome, stop.detail)] : [];
  const warnings = [...waitingDiagnostics(waiting), ...enrolment(clone)];
  return {
    remote,
    action: stop?.outcome ?? actionOf(exchange),
    detail: stop?.detail,
    fetched: exchange.fetched,
    published: exchange.published,
    lines: lineRows(snapshot, before, exchange.found),
    store: storeView(snapshot.local, remote, seen, waiting.kept),
    resumable: resumable(snapshot),
    diagnostics: withoutRepeats([...failure, ...exchange.diagnostics, ...diagnosticsOf(snapshot), ...warnings]),
  };
}

async function withoutRemote(clone: Clone): Promise<Synced> {
  await rebuildIfShort(clone, await clone.store.at(STORE_REF));
  await clone.store.advance(await clone.store.at(STORE_REF), ({ withdrawn }) => ({ put: [], remove: withdrawn }));
  const snapshot = await refreshSnapshot(clone, () => ({ pending: 0 }));
  await dropEndedCode(clone, snapshot.local);
  const result = {
    store: storeView(snapshot.local),
    resumable: resumable(snapshot),
    diagnostics: diagnosticsOf(snapshot),
  };
  return { action: "no_remote", fetched: 0, published: 0, lines: [], ...result };
}

/** Nothing can be fetched, but what a hook has fetched can still be resumed. */
async function fromSandbox(clone: Clone, remote: string): Promise<Synced> {
  const snapshot = await readSnapshot(clone);
  const detail = `${READ_ONLY} ${outsideSandbox("arrive")}`;
  const diagnostics = [diagnostic("error", "unreachable", detail), ...diagnosticsOf(snapshot)];
  const found = { store: storeView(snapshot.local), resumable: resumable(snapshot), diagnostics };
  return { remote, action: "unreachable", detail, fetched: 0, published: 0, lines: [], ...found };
}

/** A partial clone that has fetched may lack the default branch's settings, without which nothing is published. */
export async function fetchSettings(env: Environment): Promise<void> {
  const remote = isPartial(await env.config()) ? await ownRemote(env) : undefined;
  if (remote !== undefined) await (await RemoteLink.open(env, remote)).completeSettings();
}

export interface SyncInput {
  remote?: string;
  ref?: string;
  /** What a remote other than this clone's own is sent: nothing, what was left for it, or all that has reached its own. */
  toOthers?: "nothing" | "addressed" | "delivered";
  /** Sends nothing to any remote. */
  onlyFetches?: boolean;
}

async function exchangeWith(env: Environment, remote: string, input: SyncInput): Promise<Synced> {
  const link = await RemoteLink.open(env, remote);
  await link.completeSettings();
  const clone = await openClone(env);
  const { repository, store, declarations } = clone;
  const { ref } = personalSettings(await env.config());
  const carriers = await carriersAmong(repository.git, input.ref, ref, declarations.shared.ref);
  const onlyReads = input.onlyFetches || input.toOthers === "nothing" && remote !== await ownIfKnown(env);
  const isAsked = input.toOthers === "delivered" && input.remote !== undefined;
  const kept: KeptBack = (local, { records: held }) =>
    keptBack(local.records, readAddresses(repository), { remote, held, isAsked }).keys();
  return withLock(join(repository.ownDirectory, "sync.lock"), async () => {
    const held = await store.at(STORE_REF);
    const before = await rebuildIfShort(clone, held) ? await store.at(STORE_REF) : held;
    const code = codePolicy(clone, remote === await ownIfKnown(env));
    const exchange = new Exchange(store, before, link, carriers, onlyReads ? undefined : kept, code);
    const stop = await exchange.run();
    // A blank ref or object makes git's own fetch or push fail, as if the remote were at fault.
    const damage = stop && await findDamage(repository);
    if (damage) throw storeDamaged(damage.files[0]);
    return report(clone, remote, before, exchange, stop);
  }, PATIENCE_MS);
}

export async function synchronise(env: Environment, input: SyncInput): Promise<Synced> {
  const remote = await chooseRemote(env, input.remote);
  if (remote !== undefined && isStoreReadOnly(await env.repository())) return fromSandbox(await openClone(env), remote);
  return onSoundStore(
    env,
    async () => remote === undefined ? withoutRemote(await openClone(env)) : exchangeWith(env, remote, input),
  );
}

/** The sync that a person asks for. Unlike the others, it passes records on to a remote that they name. */
export async function syncByHand(env: Environment, input: SyncInput & { release?: boolean }): Promise<Synced> {
  if (input.release) await releaseWaiting(env);
  return synchronise(env, { ...input, toOthers: "delivered" });
}
