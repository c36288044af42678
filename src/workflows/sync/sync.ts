// One sync: choose the remote, run the exchange, then save and report what came of it.
import { Failure } from "../../core/failure.ts";
import type { Sender } from "../../core/private/clearance.ts";
import { diagnostic } from "../../core/record/diagnostic.ts";
import type { Synced } from "../../core/results/sync.ts";
import type { Environment } from "../../host/environment.ts";
import { withCloneLock } from "../../host/lock.ts";
import { isStoreReadOnly, outsideSandbox, READ_ONLY } from "../../host/sandbox.ts";
import { learnSettings } from "../../host/settings/learn.ts";
import { valueOf } from "../../host/settings/personal.ts";
import { findDamage, storeDamaged } from "../../host/store/damage.ts";
import { chooseRemote, ownIfKnown, ownRemote } from "../../host/store/destination.ts";
import { Exchange, stopOf } from "../../host/store/exchange.ts";
import { isPartial, RemoteLink } from "../../host/store/link.ts";
import { carriersAmong, STORE_REF } from "../../host/store/refs.ts";
import { beginClearances, noteSeen } from "../clone/clearances.ts";
import { type Clone, openClone } from "../clone/open-clone.ts";
import { mendRefs, onSoundStore, rebuildIfShort } from "../clone/rebuild.ts";
import { refreshSnapshot } from "../clone/save-snapshot.ts";
import { diagnosticsOf, readSnapshot } from "../clone/snapshot.ts";
import { resumable, storeView } from "../clone/views.ts";
import { tidyCode } from "../code/tidy.ts";
import { release } from "./release.ts";
import { report } from "./report.ts";
import { sendingRules } from "./sending-rules.ts";

/** Long enough for another process to wait out a slow pre-push hook. */
const PATIENCE_MS = 15 * 60_000;

async function withoutRemote(clone: Clone): Promise<Synced> {
  await rebuildIfShort(clone, await clone.store.at(STORE_REF));
  await clone.store.advance(await clone.store.at(STORE_REF), ({ withdrawn }) => ({ put: [], remove: withdrawn }));
  const snapshot = await refreshSnapshot(clone, () => ({ pending: 0 }));
  await tidyCode(clone, { dropsEnded: true });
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
}

export interface SyncOptions extends SyncInput {
  /** By default `command`. */
  sender?: Sender;
  /** Sends nothing: to a remote other than this clone's own, or to any. */
  onlyReads?: "others" | "all";
  /**
   * Runs between the fetch and the push, when all that can make this clone private is known. It runs too when the
   * remote is away.
   */
  meanwhile?(): Promise<unknown>;
}

async function exchangeWith(env: Environment, remote: string, options: SyncOptions): Promise<Synced> {
  const { sender = "command", meanwhile } = options;
  const link = await RemoteLink.open(env, remote);
  await link.completeSettings();
  const opened = await openClone(env);
  const { repository, store, declarations, config } = opened;
  const carriers = await carriersAmong(repository.git, options.ref, valueOf(config, "ref"), declarations.shared.ref);
  const onlyReads = options.onlyReads === "all" || options.onlyReads === "others" && remote !== await ownIfKnown(env);
  return withCloneLock(repository, "sync", async () => {
    const held = await store.at(STORE_REF);
    const local = await rebuildIfShort(opened, held) ? await store.at(STORE_REF) : held;
    await beginClearances(opened);
    const exchange = new Exchange(store, local, link, carriers, (seen) => noteSeen(opened, remote, "fetch", seen));
    let stop = await stopOf(exchange.receive()) ?? await stopOf(learnSettings(env, link, { forPrivacy: !!meanwhile }));
    await meanwhile?.();
    const clone = await openClone(env);
    if (!onlyReads) stop ??= await stopOf(exchange.send(await sendingRules(clone, link, sender, !!meanwhile)));
    // A blank ref or object makes git's own fetch or push fail, as if the remote were at fault.
    const damage = stop && await findDamage(repository);
    if (damage) throw storeDamaged(damage.files[0]);
    await tidyCode(clone);
    return report(clone, remote, exchange, stop);
  }, PATIENCE_MS);
}

export async function synchronise(env: Environment, options: SyncOptions): Promise<Synced> {
  const [remote, repository] = await Promise.all([chooseRemote(env, options.remote), env.repository()]);
  const isReadOnly = isStoreReadOnly(repository);
  if (!isReadOnly) await mendRefs(env);
  if (remote === undefined || isReadOnly) await options.meanwhile?.();
  if (remote !== undefined && isReadOnly) return fromSandbox(await openClone(env), remote);
  return onSoundStore(
    env,
    async () => remote === undefined ? withoutRemote(await openClone(env)) : exchangeWith(env, remote, options),
  );
}

/** The sync that is asked for by name. Unlike the others, it passes records on to a remote that a person names. */
export async function syncByHand(
  env: Environment,
  input: SyncInput & { release?: boolean; record?: string },
): Promise<Synced> {
  if (input.record !== undefined && !input.release) {
    throw new Failure("usage", "usage", "--record goes with --release.");
  }
  const remote = await chooseRemote(env, input.remote);
  if (input.release) await release(await openClone(env), remote, input.record);
  // Whoever sets up a mirror has said that all its refs are for that remote.
  const isMirror = (await env.config()).isOn(`remote.${remote}.mirror`);
  const isNamed = (input.remote !== undefined || isMirror) && !input.release && !env.isServed;
  return synchronise(env, { ...input, sender: isNamed ? "named" : "command" });
}
