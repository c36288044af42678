// What a sync with one remote may send, and which records it keeps back: those left for another remote, and those in
// clear that may not go there. Only a person lets them go, with `sync --release`.
import { stillRefused } from "../../core/autosave/refusal.ts";
import { spentCode } from "../../core/carry/lifetime.ts";
import { type Address, beyond, keptBack, MESH, waitingFor } from "../../core/lineage/exchange.ts";
import { Graph } from "../../core/lineage/graph.ts";
import { savesToSend } from "../../core/lineage/saves.ts";
import type { HeldBack } from "../../core/lineage/views.ts";
import {
  isDropped,
  isUnsent,
  mayCodeGoInClear,
  mayGoInClear,
  type Sender,
  type Sending,
} from "../../core/privacy/clearance.ts";
import { describeHeldBack } from "../../core/privacy/wording.ts";
import { type Diagnostic, diagnostic } from "../../core/record/diagnostic.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { count, shellWord } from "../../core/text.ts";
import { localCode, setRefs, unsentRef } from "../../host/carry/refs.ts";
import { mainEndpoint } from "../../host/store/endpoints.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import type { Remote } from "../../host/store/remote.ts";
import { type ContinuityState, readContinuity } from "../../workspace/state/continuity.ts";
import { changeAddresses, type Clearances, readAddresses } from "../../workspace/store/clearances.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { readSeen } from "../../workspace/store/with-saves.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { grant, readClearances, remoteStores } from "../privacy/clearances.ts";
import { privacyOfClone, privacyRequired } from "../privacy/clone.ts";
import type { SendingRules } from "./exchange.ts";
import { learnSettings } from "./learn-settings.ts";

interface Destination {
  remote: string;
  /** The digest of one of its endpoints. By default, of the main one. */
  url?: string;
  /** What it is known to hold. */
  seen: Contents;
  sender: Sender;
  /** Learns the repository's newest settings. It is called before anything may go in clear. */
  withNewestSettings?(): Promise<WithStore>;
}

async function sendingTo(
  workspace: WithStore,
  local: Contents,
  to: Omit<Destination, "seen">,
): Promise<Sending> {
  const own = ownIfKnown(workspace);
  const url = to.url ?? (await mainEndpoint(workspace, to.remote)).digest;
  const privacy = await privacyOfClone(await to.withNewestSettings?.() ?? workspace, local);
  return { sender: to.sender, url, isOwnRemote: to.remote === own, privacy };
}

/** Those of `plain`, which are records in clear, that may not go to the remote. */
async function withoutClearance(
  workspace: WithStore,
  local: Contents,
  to: Destination,
  plain: RecordSummary[],
  clearances: Clearances,
): Promise<RecordSummary[]> {
  const barred = (sending: Sending): RecordSummary[] =>
    plain.filter(({ id }) => !mayGoInClear(clearances.get(id) ?? [], sending));
  const known = barred(await sendingTo(workspace, local, { ...to, withNewestSettings: undefined }));
  return to.withNewestSettings && known.length < plain.length ? barred(await sendingTo(workspace, local, to)) : known;
}

export interface Kept {
  /** All that do not go. */
  ids: Set<string>;
  /** Those among them that were left for another remote, and what continues them. */
  addressed: Map<string, Address>;
  /** Those among them that are in clear and may not go. */
  barred: RecordSummary[];
}

const nothingKept = (): Kept => ({ ids: new Set(), addressed: new Map(), barred: [] });

export async function keptRecords(workspace: WithStore, local: Contents, to: Destination): Promise<Kept> {
  // One's own devices may have any record.
  if (to.remote === MESH) return nothingKept();
  const sending = { remote: to.remote, held: to.seen.records, isAsked: to.sender === "named" };
  const addressed = keptBack(local.records, readAddresses(workspace), sending);
  const plain = beyond(local.records, to.seen.records).filter(({ readers }) => !readers);
  if (plain.length === 0) return { ids: new Set(addressed.keys()), addressed, barred: [] };
  const clearances = await readClearances(workspace);
  const barred = await withoutClearance(workspace, local, to, plain, clearances);
  // What continues an unsent record stays too, or it would look like a fork to everyone else.
  const unsent = new Set(barred.map(({ id }) => id).filter((id) => isUnsent(clearances.get(id) ?? [])));
  for (const { id, parent } of unsent.size > 0 ? new Graph(local.records).inOrder(() => 0) : []) {
    if (unsent.has(parent ?? "") && !to.seen.records.has(id)) unsent.add(id);
  }
  return { ids: new Set([...addressed.keys(), ...barred.map(({ id }) => id), ...unsent]), addressed, barred };
}

export interface KeptBack extends Kept {
  /** By remote, how many that were left for it have yet to reach it. */
  counts: Map<string, number>;
  /** What a person has to decide about, the newest first. */
  heldBack: HeldBack[];
  /** This device's records that the next sync will send. */
  pending: number;
}

/** The barred records to warn of: those that no remote holds, and that are unsent or unfinished work. */
async function worthNaming(
  workspace: WithStore,
  { local, lines }: Snapshot,
  { barred, addressed }: Kept,
): Promise<HeldBack[]> {
  if (barred.length === 0) return [];
  const [clearances, stores, privacy] = await Promise.all([
    readClearances(workspace),
    remoteStores(workspace),
    privacyOfClone(workspace, local),
  ]);
  return barred.toSorted(byTime).reverse().flatMap((record): HeldBack[] => {
    const { id, branch, line, completed } = record;
    const own = clearances.get(id) ?? [];
    if (isDropped(own) || [...stores.values()].some(({ records }) => records.has(id))) return [];
    const remote = addressed.get(id)?.remote;
    const about = { record: id, branch, remote, has_code: record.code && true };
    if (privacy && isUnsent(own)) return [{ ...about, why: privacy === "required" ? "required" : "private" }];
    const isOpen = isUnsent(own) || !completed && lines.byId.get(line)!.live.includes(record);
    return isOpen && !remote && privacy !== "required" ? [{ ...about, why: "other_url" }] : [];
  });
}

/** What an ordinary sync with `remote` would keep back, as far as this clone knows. */
export async function keptBackFrom(
  workspace: WithStore,
  snapshot: Snapshot,
  remote: string | undefined,
): Promise<KeptBack> {
  const { local, trust } = snapshot;
  const seen = await (remote === undefined ? workspace.store.read(undefined) : readSeen(workspace, remote));
  const kept = remote === undefined
    ? nothingKept()
    : await keptRecords(workspace, local, { remote, seen, sender: "command" });
  const heldBack = await worthNaming(workspace, snapshot, kept);
  const waiting = [...kept.addressed].filter(([id]) => !heldBack.some(({ record }) => record === id));
  const own = new Set(savesToSend(snapshot.graph, trust, local.saves));
  const ids = new Set([...kept.ids, ...[...local.saves].filter((id) => !own.has(id) && !seen.records.has(id))]);
  const due = beyond(local.records, seen.records).filter(({ id, key }) => key === trust.ownKey && !ids.has(id));
  return {
    ...kept,
    ids,
    heldBack,
    counts: waitingFor(new Map(waiting), readAddresses(workspace)),
    pending: due.length,
  };
}

/** The counts that continuity.json keeps for the briefing. */
export const keptToSave = ({ pending, counts, heldBack }: KeptBack): Partial<ContinuityState> => ({
  pending,
  waits_for: counts.size > 0 ? [...counts.keys()] : undefined,
  held_back: heldBack.length || undefined,
});

const MOST_NAMED = 5;

export function keptBackDiagnostics({ counts, heldBack }: KeptBack): Diagnostic[] {
  const elsewhere = [...counts].map(([remote, records]) => {
    const how = remote === MESH
      ? "Keep it until a device is linked"
      : `Send it with majordomus continuity sync --remote ${shellWord(remote)}`;
    const remedy = `${how}, or let it go to this clone's own remote with majordomus continuity sync --release`;
    return `Waiting for ${remote === MESH ? "the mesh" : remote}, and for no other remote: ${
      count(records, "record")
    }. ${remedy}`;
  });
  return [
    ...elsewhere.map((message) => diagnostic("warning", "waits_for_remote", message)),
    ...heldBack.slice(0, MOST_NAMED).map((one) => diagnostic("warning", "held_back", describeHeldBack(one).join(" "))),
  ];
}

/**
 * Marks the records that have reached the remote they were left for. If that is the clone's usual remote, only their
 * clearances hold them from now on.
 */
export async function markDelivered(workspace: Workspace, remote: string, seen: Contents): Promise<void> {
  const arrived = [...readAddresses(workspace)]
    .filter(([id, address]) => address.remote === remote && !address.isDelivered && seen.records.has(id));
  if (arrived.length === 0) return;
  const isUsual = remote === ownIfKnown(workspace, { followsBranch: false });
  await changeAddresses(workspace, (all) => {
    for (const [id] of arrived) {
      if (isUsual) all.delete(id);
      else all.set(id, { remote, isDelivered: true });
    }
  });
}

/**
 * Lets encrypted records that have reached the remote they were left for go to this clone's own as well, as any other
 * device would pass them on. No save that goes on from them could be sent otherwise.
 */
export async function releaseDelivered(workspace: Workspace, { graph, position }: Snapshot): Promise<void> {
  const addresses = readAddresses(workspace);
  if (addresses.size === 0) return;
  const delivered = graph.wayBack(graph.survivor(position?.record))
    .filter(({ id, readers }) => readers && addresses.get(id)?.isDelivered && addresses.get(id)!.remote !== MESH);
  if (delivered.length > 0) await changeAddresses(workspace, (all) => delivered.forEach(({ id }) => all.delete(id)));
}

/** Lets one record go to `remote`, with all that it continues. With none named, every record that has not been sent. */
export async function release(workspace: WithStore, remote: string | undefined, named?: string): Promise<void> {
  const local = await workspace.store.at(STORE_REF);
  const clearances = await readClearances(workspace);
  const waits = (id: string): boolean => isUnsent(clearances.get(id) ?? []) && !isDropped(clearances.get(id)!);
  const way = named === undefined ? undefined : new Graph(local.records).collect(oneRecordNamed(local, named));
  const ids = [...way ?? local.records.keys()].filter((id) => !local.records.get(id)!.readers && (way || waits(id)));
  if (ids.length > 0 && await privacyOfClone(workspace, local) === "required") throw privacyRequired("sent");
  await grant(workspace, "public", ids, remote);
  const fromMesh = new Set<string>();
  await changeAddresses(workspace, (all) => {
    for (const [id, address] of all) {
      if (!(way ? way.has(id) : !address.isDelivered || address.remote === MESH)) continue;
      all.delete(id);
      if (address.remote === MESH) fromMesh.add(id);
    }
  });
  // Their code counted as sent once another device had it.
  const code = (await localCode(workspace)).filter(({ record }) => fromMesh.has(record));
  await setRefs(workspace, [...new Map(code.map(({ record, commit }) => [unsentRef(record, remote), commit]))]);
}

/** By endpoint. `hasLearnt` says that the settings on the default branch were asked for a moment ago. */
export function sendingRules(
  workspace: WithStore,
  remote: Remote,
  sender: Sender,
  hasLearnt: boolean,
): (link: RemoteLink) => SendingRules {
  let learnt = hasLearnt ? Promise.resolve(workspace) : undefined;
  const withNewestSettings = (): Promise<WithStore> =>
    learnt ??= learnSettings(workspace, remote, { forPrivacy: true }).then(() => refreshTrust(workspace));
  return (link) => {
    const to = { remote: remote.name, url: link.endpoint.digest, sender, withNewestSettings };
    return rulesFor(workspace, to, link === remote.main ? undefined : remote.main.code);
  };
}

function rulesFor(workspace: WithStore, to: Omit<Destination, "seen">, copies?: Map<string, string>): SendingRules {
  const { trust, withdrawn } = workspace;
  return {
    keptBack: async (local, seen) => (await keptRecords(workspace, local, { ...to, seen })).ids,
    code: {
      isOwnRemote: to.remote === ownIfKnown(workspace),
      copies,
      withdrawn,
      sendsNone: to.sender === "automatic"
        && !!stillRefused(readContinuity(workspace.state).host_refusal, workspace.now()),
      mayGoInClear: async (local, record) =>
        mayCodeGoInClear((await readClearances(workspace)).get(record) ?? [], await sendingTo(workspace, local, to)),
      ended: ({ records }, delivered) =>
        new Set([...withdrawn.keys(), ...spentCode(workspace.store.graphOf({ records }), trust, delivered)]),
    },
  };
}
