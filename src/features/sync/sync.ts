// One sync: choose the remote, run the exchange, then save and report what came of it.
import type { HostRefusal } from "../../core/autosave/refusal.ts";
import { Failure } from "../../core/failure.ts";
import { pauseAfter } from "../../core/hosts/failed-sync.ts";
import { lineRelations, MESH } from "../../core/lineage/exchange.ts";
import { headsOf } from "../../core/lineage/lines.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import { timestamp } from "../../core/time.ts";
import { listedTrust } from "../../core/trust.ts";
import { isStoreReadOnly, outsideSandbox, READ_ONLY } from "../../host/environment.ts";
import { withCloneLock } from "../../host/lock.ts";
import { isSwitchedOn, valueOf } from "../../host/settings/personal.ts";
import { findDamage, storeDamaged } from "../../host/store/damage.ts";
import { STORE_REF, storeRefsAmong } from "../../host/store/refs.ts";
import { Remote } from "../../host/store/remote.ts";
import type { ContinuityState } from "../../workspace/state/continuity.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { chooseRemote, ownIfKnown } from "../../workspace/store/destination.ts";
import { loginSettings } from "../../workspace/store/failed-sync.ts";
import { openStore, refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import { pushesToSave } from "../../workspace/store/pushes.ts";
import { diagnosticsOf, readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { readSeen } from "../../workspace/store/with-saves.ts";
import { takeNews } from "../../workspace/trust/people.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { tidyCode } from "../carry/held.ts";
import { exchangeHere } from "../letters/exchange.ts";
import { refreshSnapshot, resumable, storeView } from "../offers/offers.ts";
import { beginClearances } from "../privacy/clearances.ts";
import { markFoundOn, markUnsentAfterMesh } from "./by-mesh.ts";
import { RemoteExchange } from "./every-endpoint.ts";
import type { Exchange } from "./exchange.ts";
import {
  type KeptBack,
  keptBackDiagnostics,
  keptBackFrom,
  keptToSave,
  markDelivered,
  release,
  sendingRules,
} from "./kept-back.ts";
import { learnSettings } from "./learn-settings.ts";
import { locateCode } from "./locate-code.ts";
import type { SyncInput, SyncOptions } from "./options.ts";
import { mendRefs, onSoundStore, rebuildIfShort } from "./rebuild.ts";
import { actionOf, type Synced } from "./results.ts";
import { type Stop, stopOf } from "./stop.ts";
import { tidySaves } from "./tidy-saves.ts";
import { tryRefs } from "./try-refs.ts";
import { fetchUntracked } from "./untracked-branches.ts";
import { withMesh, withoutRemote } from "./without-git-remote.ts";

function enrolmentWarning({ trust, key }: WithStore): Diagnostic[] {
  if (!key || listedTrust(trust, key.publicKey) !== "untrusted") return [];
  const remedy = trust.retired.has(key.publicKey)
    ? "Its key is retired: move node.json away, and enrol a new one with majordomus continuity trust add."
    : `Enrol it with majordomus continuity trust add ${key.publicKey}, and merge that change.`;
  const cause = "The trust list lacks this device, so others will refuse its records.";
  return [diagnostic("warning", "device_untrusted", `${cause} ${remedy}`)];
}

/** `seen` has the remote's saves. */
function lineRows(
  { lines, local }: Snapshot,
  { main: { found }, fetched }: RemoteExchange,
  seen: Contents,
): Synced["lines"] {
  if (!found) return [];
  const saves = [...seen.saves].map((id) => [id, seen.records.get(id)!] as const);
  const before = fetched.size > 0 ? new Map([...local.records].filter(([id]) => !fetched.has(id))) : local.records;
  const relationOf = lineRelations(before, saves.length > 0 ? new Map([...found.records, ...saves]) : found.records);
  return [...lines.byId.values()].map((line) => {
    const heads = headsOf(line);
    return { line: line.id, relation: relationOf(line.id, heads), heads: heads.map(({ id }) => id) };
  });
}

const withoutRepeats = (found: Diagnostic[]): Diagnostic[] => [
  ...new Map(found.map((one) => [`${one.code} ${one.path ?? one.message}`, one])).values(),
];

function refusalAfter(
  workspace: Workspace,
  { took, codeCause }: Exchange,
  before?: HostRefusal,
): HostRefusal | undefined {
  if (!isSwitchedOn(workspace.config, "autoSync")) return undefined;
  const what = (["saves", "code"] as const).find((kind) => took[kind] === false);
  if (what) return { what, at: timestamp(workspace.now()), cause: what === "code" ? codeCause : undefined };
  return before && took[before.what] ? undefined : before;
}

function lastSyncAfter(
  workspace: Workspace,
  before: ContinuityState["last_sync"],
  { remote, stop }: { remote: string; stop?: Stop },
  { ref, onlyReads }: SyncOptions,
): ContinuityState["last_sync"] {
  const at = timestamp(workspace.now());
  // A fetch says nothing of whether the host still refuses pushes.
  if (!stop && onlyReads === "all" && before?.outcome === "rejected" && before.pause) return { ...before, at };
  if (!stop) return { remote, at, outcome: "ok" };
  // Automatic sync passes by the pre-push hook, and does not use a ref that is named for once.
  const wouldRecur = stop.cause && stop.cause !== "push_hook" && ref === undefined;
  const pause = wouldRecur ? pauseAfter(before?.pause, loginSettings(workspace), workspace.now()) : undefined;
  return { remote, at, ...stop, failing_since: before?.failing_since ?? at, pause };
}

/** The saved counts are about this clone's own remote, even after a sync with another. */
async function saveAndReport(
  workspace: WithStore,
  opened: Remote,
  exchange: RemoteExchange,
  options: SyncOptions,
  stop?: Stop,
): Promise<Synced> {
  const { ref, check, tellsNews } = options;
  const [remote, { main }] = [opened.name, exchange];
  // A ref that is named for once says nothing of the usual one.
  const took = { ...main.took, ...ref !== undefined && { records: undefined } };
  const seen = await readSeen(workspace, remote);
  await markDelivered(workspace, remote, seen);
  const own = ownIfKnown(workspace) ?? remote;
  const ofOwnRemote = (state: ContinuityState): Partial<ContinuityState> => ({
    last_sync: lastSyncAfter(workspace, state.last_sync, { remote, stop }, options),
    host_refusal: refusalAfter(workspace, main, state.host_refusal),
    pushes: pushesToSave(workspace, remote, state, took),
  });
  let keptFromOwn: KeptBack | undefined;
  const snapshot = await refreshSnapshot(workspace, async (snapshot) => ({
    ...own === remote && ofOwnRemote(snapshot.state),
    ...keptToSave(keptFromOwn = await keptBackFrom(workspace, snapshot, own)),
    ...stop?.outcome !== "unreachable" && { found_on: await locateCode(workspace, opened, snapshot, seen) },
  }));
  const kept = own === remote && keptFromOwn || await keptBackFrom(workspace, snapshot, remote);
  const failure = stop ? [diagnostic("error", stop.outcome, stop.detail)] : [];
  // What waits for this clone's own remote is no news after a sync with another.
  const heldBack = kept.heldBack.filter(({ why }) => own === remote || why !== "other_url");
  const warnings = [...keptBackDiagnostics({ ...kept, heldBack }), ...enrolmentWarning(workspace)];
  return {
    remote,
    action: stop?.outcome ?? actionOf(exchange.fetched.size, main.published),
    cause: stop?.cause,
    detail: stop?.detail,
    fetched: exchange.fetched.size,
    published: main.published,
    news: tellsNews ? await takeNews(workspace.variables) : undefined,
    takes: check ? main.took : undefined,
    lines: lineRows(snapshot, exchange, seen),
    store: storeView(snapshot.local, remote, seen, kept.ids),
    resumable: resumable(snapshot),
    diagnostics: withoutRepeats([...failure, ...exchange.diagnostics, ...diagnosticsOf(snapshot), ...warnings]),
  };
}

/** Long enough for another process to wait out a slow pre-push hook. */
const PATIENCE_MS = 15 * 60_000;

/** Nothing can be fetched, but what a hook has fetched can still be resumed. */
async function fromSandbox(workspace: WithStore, remote: string): Promise<Synced> {
  const snapshot = await readSnapshot(workspace);
  const detail = `${READ_ONLY} ${outsideSandbox("arrive")}`;
  const diagnostics = [diagnostic("error", "unreachable", detail), ...diagnosticsOf(snapshot)];
  const found = { store: storeView(snapshot.local), resumable: resumable(snapshot), diagnostics };
  return { remote, action: "unreachable", detail, fetched: 0, published: 0, lines: [], ...found };
}

async function exchangeWith(opened: Workspace, name: string, options: SyncOptions): Promise<Synced> {
  const { sender = "command", meanwhile, mayPublishInClear = false } = options;
  const remote = await Remote.open(opened, name, { isUnattended: sender === "automatic" });
  if (options.check) { for (const link of remote.links) link.keepsRefs = false; }
  await remote.source.completeSettings();
  const workspace = await openStore(opened);
  const { store, declarations, config } = workspace;
  const storeRefs = await storeRefsAmong(workspace.git, options.ref, valueOf(config, "ref"), declarations.shared.ref);
  const onlyReads = options.onlyReads === "all" || options.onlyReads === "others" && name !== ownIfKnown(workspace);
  return withCloneLock(workspace, "sync", async () => {
    await rebuildIfShort(workspace);
    const local = await store.at(STORE_REF);
    await beginClearances(workspace);
    await markUnsentAfterMesh(workspace, name);
    const exchange = new RemoteExchange(workspace, local, remote, storeRefs, options.onAnswer);
    let stop = await exchange.receive({ needsMain: !onlyReads || name === ownIfKnown(workspace) })
      ?? await stopOf(name, fetchUntracked(workspace, remote))
      ?? await stopOf(name, learnSettings(workspace, remote, { forPrivacy: mayPublishInClear }));
    await refreshTrust(workspace);
    stop ??= await exchange.receiveLetters();
    if (!stop) await markFoundOn(workspace, remote);
    await meanwhile?.(stop ? undefined : remote);
    if (!onlyReads) {
      const rulesFor = sendingRules(workspace, remote, sender, mayPublishInClear);
      stop ??= await exchange.send((link) => ({ ...rulesFor(link), mustPush: options.check }), options);
      if (options.check) stop ??= await stopOf(name, tryRefs(workspace, remote.main, exchange.main.took));
    }
    // A blank ref or object makes git's own fetch or push fail, as if the remote were at fault.
    const damage = stop && await findDamage(workspace);
    if (damage) throw storeDamaged(damage.files[0]);
    await tidySaves(workspace, remote.links);
    await tidyCode(workspace);
    return saveAndReport(workspace, remote, exchange, options, stop);
  }, PATIENCE_MS);
}

export async function synchronise(workspace: Workspace, options: SyncOptions): Promise<Synced> {
  const remote = chooseRemote(workspace, options.remote);
  const isReadOnly = isStoreReadOnly(workspace);
  if (!isReadOnly) await mendRefs(workspace);
  // A removal has to be known before anything is published.
  if (remote === undefined && !isReadOnly) {
    await onSoundStore(workspace, async () => exchangeHere(await openStore(workspace)));
  }
  if (remote === undefined || isReadOnly) await options.meanwhile?.();
  if (remote !== undefined && isReadOnly) return fromSandbox(await openStore(workspace), remote);
  return onSoundStore(workspace, async () => {
    if (remote === undefined) return withoutRemote(await openStore(workspace), options);
    if (remote !== MESH) return exchangeWith(workspace, remote, options);
    const onlyReads = options.onlyReads === "others" && remote === ownIfKnown(workspace)
      ? undefined
      : options.onlyReads;
    return withMesh(await openStore(workspace), { ...options, onlyReads });
  });
}

/** The sync that is asked for by name. Unlike the others, it passes records on to a remote that a person names. */
export async function syncByHand(
  workspace: Workspace,
  input: SyncInput & { release?: boolean; record?: string; check?: boolean },
): Promise<Synced> {
  if (input.record !== undefined && !input.release) {
    throw new Failure("usage", "usage", "--record goes with --release.");
  }
  const remote = chooseRemote(workspace, input.remote);
  if (input.release) await release(await openStore(workspace), remote, input.record);
  // Whoever sets up a mirror has said that all its refs are for that remote.
  const isMirror = workspace.config.isOn(`remote.${remote}.mirror`);
  const isNamed = (input.remote !== undefined || isMirror) && !input.release && !workspace.isServed;
  return synchronise(workspace, { ...input, tellsNews: true, sender: isNamed ? "named" : "command" });
}
