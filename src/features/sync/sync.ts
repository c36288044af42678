// One sync: choose the remote, run the exchange, then save and report what came of it.
import { Failure } from "../../core/failure.ts";
import type { Sender } from "../../core/privacy/clearance.ts";
import { diagnostic } from "../../core/record/diagnostic.ts";
import { withCloneLock } from "../../host/lock.ts";
import { isStoreReadOnly, outsideSandbox, READ_ONLY } from "../../host/sandbox.ts";
import { valueOf } from "../../host/settings/personal.ts";
import { findDamage, storeDamaged } from "../../host/store/damage.ts";
import { RemoteLink } from "../../host/store/link.ts";
import { carriersAmong, STORE_REF } from "../../host/store/refs.ts";
import { chooseRemote, ownIfKnown } from "../../workspace/store/destination.ts";
import { openStore, refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import { diagnosticsOf, readSnapshot } from "../../workspace/store/snapshot.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { tidyCode } from "../carry/held.ts";
import { refreshSnapshot } from "../offers/save.ts";
import { resumable, storeView } from "../offers/views.ts";
import { beginClearances, markSeen } from "../privacy/clearances.ts";
import { Exchange, stopOf } from "./exchange.ts";
import { release } from "./kept-back.ts";
import { learnSettings } from "./learn-settings.ts";
import { mendRefs, onSoundStore, rebuildIfShort } from "./rebuild.ts";
import { report } from "./report.ts";
import type { Synced } from "./results.ts";
import { sendingRules } from "./sending-rules.ts";

/** Long enough for another process to wait out a slow pre-push hook. */
const PATIENCE_MS = 15 * 60_000;

async function withoutRemote(workspace: WithStore): Promise<Synced> {
  await rebuildIfShort(workspace, await workspace.store.at(STORE_REF));
  await workspace.store.advance(await workspace.store.at(STORE_REF), ({ withdrawn }) => ({
    put: [],
    remove: withdrawn,
  }));
  const snapshot = await refreshSnapshot(workspace, () => ({ pending: 0 }));
  await tidyCode(workspace, { dropsEnded: true });
  const result = {
    store: storeView(snapshot.local),
    resumable: resumable(snapshot),
    diagnostics: diagnosticsOf(snapshot),
  };
  return { action: "no_remote", fetched: 0, published: 0, lines: [], ...result };
}

/** Nothing can be fetched, but what a hook has fetched can still be resumed. */
async function fromSandbox(workspace: WithStore, remote: string): Promise<Synced> {
  const snapshot = await readSnapshot(workspace);
  const detail = `${READ_ONLY} ${outsideSandbox("arrive")}`;
  const diagnostics = [diagnostic("error", "unreachable", detail), ...diagnosticsOf(snapshot)];
  const found = { store: storeView(snapshot.local), resumable: resumable(snapshot), diagnostics };
  return { remote, action: "unreachable", detail, fetched: 0, published: 0, lines: [], ...found };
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
  /** What `meanwhile` publishes may be in clear, so the newest settings of the repository are learnt first. */
  mayPublishInClear?: boolean;
}

async function exchangeWith(opened: Workspace, remote: string, options: SyncOptions): Promise<Synced> {
  const { sender = "command", meanwhile, mayPublishInClear = false } = options;
  const link = RemoteLink.open(opened, remote);
  await link.completeSettings();
  const workspace = await openStore(opened);
  const { store, declarations, config } = workspace;
  const carriers = await carriersAmong(workspace.git, options.ref, valueOf(config, "ref"), declarations.shared.ref);
  const onlyReads = options.onlyReads === "all" || options.onlyReads === "others" && remote !== ownIfKnown(workspace);
  return withCloneLock(workspace, "sync", async () => {
    const held = await store.at(STORE_REF);
    const local = await rebuildIfShort(workspace, held) ? await store.at(STORE_REF) : held;
    await beginClearances(workspace);
    const exchange = new Exchange(store, local, link, carriers, (seen) => markSeen(workspace, remote, "fetch", seen));
    let stop = await stopOf(exchange.receive())
      ?? await stopOf(learnSettings(workspace, link, { forPrivacy: mayPublishInClear }));
    await refreshTrust(workspace);
    await meanwhile?.();
    if (!onlyReads) {
      stop ??= await stopOf(exchange.send(await sendingRules(workspace, link, sender, mayPublishInClear)));
    }
    // A blank ref or object makes git's own fetch or push fail, as if the remote were at fault.
    const damage = stop && await findDamage(workspace);
    if (damage) throw storeDamaged(damage.files[0]);
    await tidyCode(workspace);
    return report(workspace, remote, exchange, stop);
  }, PATIENCE_MS);
}

export async function synchronise(workspace: Workspace, options: SyncOptions): Promise<Synced> {
  const remote = chooseRemote(workspace, options.remote);
  const isReadOnly = isStoreReadOnly(workspace);
  if (!isReadOnly) await mendRefs(workspace);
  if (remote === undefined || isReadOnly) await options.meanwhile?.();
  if (remote !== undefined && isReadOnly) return fromSandbox(await openStore(workspace), remote);
  return onSoundStore(
    workspace,
    async () =>
      remote === undefined ? withoutRemote(await openStore(workspace)) : exchangeWith(workspace, remote, options),
  );
}

/** The sync that is asked for by name. Unlike the others, it passes records on to a remote that a person names. */
export async function syncByHand(
  workspace: Workspace,
  input: SyncInput & { release?: boolean; record?: string },
): Promise<Synced> {
  if (input.record !== undefined && !input.release) {
    throw new Failure("usage", "usage", "--record goes with --release.");
  }
  const remote = chooseRemote(workspace, input.remote);
  if (input.release) await release(await openStore(workspace), remote, input.record);
  // Whoever sets up a mirror has said that all its refs are for that remote.
  const isMirror = workspace.config.isOn(`remote.${remote}.mirror`);
  const isNamed = (input.remote !== undefined || isMirror) && !input.release && !workspace.isServed;
  return synchronise(workspace, { ...input, sender: isNamed ? "named" : "command" });
}
