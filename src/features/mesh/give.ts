// Answers a linked device that fetches from one clone here. It gives only what it has listed, and changes nothing but
// caches.
import { waitingCode } from "../../core/carry/lifetime.ts";
import { MESH } from "../../core/lineage/exchange.ts";
import { boundClearances, type Destination, heldBackToo } from "../../core/mesh/destination.ts";
import { type Channel, hear, LIMITS, type Listing, type Opening, Question, say } from "../../core/mesh/protocol.ts";
import { recordPath } from "../../core/record/format.ts";
import { byTime } from "../../core/record/summary.ts";
import { isOwnDevice, trustOf } from "../../core/trust.ts";
import { blobsOfPieces } from "../../host/carry/payload.ts";
import { codeRefs } from "../../host/carry/refs.ts";
import { commitAt } from "../../host/git/repository.ts";
import { basesUnder, newestCommits, packHistory, presentAmong } from "../../host/mesh/history.ts";
import { peerNotes } from "../../host/mesh/peer-notes.ts";
import { pushEndpoints } from "../../host/store/endpoints.ts";
import { letterIn } from "../../host/store/letters.ts";
import { sharedTips } from "../../host/store/remote-tips.ts";
import { SAVE_REFS, savesUnder } from "../../host/store/saves.ts";
import { readStoreFiles, treeOf } from "../../host/store/trees.ts";
import { readAddresses } from "../../workspace/store/clearances.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { readSeen } from "../../workspace/store/with-saves.ts";
import { ownMailbox } from "../letters/mailbox.ts";
import { readClearances } from "../privacy/clearances.ts";
import { privacyOfClone } from "../privacy/clone.ts";

type Asked = Extract<Opening, { ask: "list" }>;

const NOTHING = new Uint8Array();
const MOST_WITH_BASES = 10;

/** The ids of the admitted files in the store itself. */
export const idsInStore = ({ records, letters, saves }: Contents): string[] =>
  [...records.keys(), ...letters.map(({ id }) => id)].filter((id) => !saves.has(id));

/** Of a commit that this clone lacks, it knows the bases from the device that gave it the record. */
async function listBases(workspace: WithStore, { graph, lines, trust }: Snapshot): Promise<Listing["bases"]> {
  const heads = [...lines.byId.values()].flatMap(({ live }) => live).filter(({ completed }) => !completed);
  const open = [...new Set([...heads, ...waitingCode(graph, trust)])]
    .filter(({ key, head }) => head && isOwnDevice(trust, key)).sort(byTime).slice(-MOST_WITH_BASES);
  if (open.length === 0) return {};
  const [shared, notes] = [await sharedTips(workspace, workspace.config.remotes()), peerNotes(workspace)];
  return Object.fromEntries(
    await Promise.all(open.map(async ({ id, head }) => {
      const told = await presentAmong(workspace, notes.flatMap(({ bases }) => bases[id] ?? []));
      const isToBeFound = told.length === 0 && shared.length > 0 && await commitAt(workspace.git, head!);
      return [id, isToBeFound ? await basesUnder(workspace, head!, shared) : told];
    })),
  );
}

async function listCode(workspace: WithStore, { records }: Contents): Promise<Listing["code"]> {
  const refs = (await codeRefs(workspace)).filter(({ record, kind, isState }) =>
    records.has(record) && kind !== "fetched" && !isState
  );
  const listed = await Promise.all(refs.map(async (one) => [one.record, await blobsOfPieces(workspace.git, one)]));
  return Object.fromEntries(listed.filter(([, blobs]) => blobs));
}

async function list(workspace: WithStore, snapshot: Snapshot, { tree, wants_commits }: Asked): Promise<Listing> {
  const { local, trust } = snapshot;
  const [ownTree, offered, code, bases, { letters }, commits] = await Promise.all([
    local.tip && treeOf(workspace.git, local.tip),
    savesUnder(workspace, SAVE_REFS),
    listCode(workspace, local),
    listBases(workspace, snapshot),
    ownMailbox(workspace),
    wants_commits ? newestCommits(workspace) : [],
  ]);
  return {
    repository: workspace.identity,
    store: ownTree === tree ? undefined : idsInStore(local),
    saves: [...local.saves].filter((id) => offered.has(id) && isOwnDevice(trust, local.records.get(id)!.key)),
    code,
    bases,
    letters: Object.fromEntries(letters),
    withdrawn: [...workspace.withdrawn.keys()],
    commits,
    is_mesh_only: ownIfKnown(workspace, { followsBranch: false }) === MESH,
  };
}

async function destinationsOf(workspace: WithStore, local: Contents, ids: string[]): Promise<Destination[]> {
  const isPrivate = await privacyOfClone(workspace, local) !== undefined;
  const [addresses, clearances] = [readAddresses(workspace), await readClearances(workspace)];
  const own = ownIfKnown(workspace, { followsBranch: false }) ?? MESH;
  const remoteOf = (id: string): string => addresses.get(id)?.remote ?? own;
  const places = new Map(
    await Promise.all([...new Set(ids.map(remoteOf))].map(async (remote) => {
      const [endpoints, seen] = await Promise.all([pushEndpoints(workspace, remote), readSeen(workspace, remote)]);
      return [remote, { urls: endpoints.map(({ digest }) => digest), seen }] as const;
    })),
  );
  return ids.map((id) => {
    const { urls, seen } = places.get(remoteOf(id))!;
    const bound = boundClearances(clearances.get(id) ?? [], urls);
    return { urls, is_delivered: seen.records.has(id), clearances: isPrivate ? heldBackToo(bound) : bound };
  });
}

async function giveRecords(workspace: WithStore, channel: Channel, local: Contents, ids: string[]): Promise<void> {
  const files = ids.map((id) => local.files.get(recordPath(id)));
  if (files.includes(undefined)) throw new Error("It asked for a record that was not listed.");
  await say(channel, await destinationsOf(workspace, local, ids));
  for await (const run of readStoreFiles(workspace.git, files.map((file) => file!))) {
    for (const bytes of run) await channel.send(bytes ?? NOTHING);
  }
}

async function find(workspace: WithStore, listing: Listing, question: Question): Promise<Uint8Array | undefined> {
  switch (question.ask) {
    case "piece":
      if (!listing.code[question.record]?.includes(question.blob)) return undefined;
      return (await workspace.git.objects.contentsOf([question.blob]))[0];
    case "letter":
      return question.name in listing.letters ? letterIn(workspace, listing.letters[question.name]) : undefined;
    case "history": {
      const listed = Object.values(listing.bases).flat();
      const bases = question.bases.filter((commit) => listed.includes(commit));
      return bases.length > 0 ? packHistory(workspace, bases, question.have, LIMITS.codeBytes) : undefined;
    }
  }
}

/** `key` is that of the device that asks. A repository that has retired it gives it nothing. */
export async function give(workspace: WithStore, key: string, channel: Channel, asked: Asked): Promise<void> {
  if (trustOf(workspace.trust, key) === "untrusted") return say(channel, null);
  const snapshot = await readSnapshot(workspace);
  const listing = await list(workspace, snapshot, asked);
  await say(channel, listing);
  for (let question; (question = await hear(channel, Question)).ask !== "end";) {
    if (question.ask === "records") await giveRecords(workspace, channel, snapshot.local, question.ids);
    else await channel.send(await find(workspace, listing, question) ?? NOTHING);
  }
}
