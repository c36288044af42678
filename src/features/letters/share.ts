// Finds the keys that open this person's unfinished work for those of their devices that it was not encrypted to. No
// record changes, so any number of devices may share the same work.
import { waitingCode } from "../../core/carry/lifetime.ts";
import { linesFor } from "../../core/lineage/apart.ts";
import { endOf } from "../../core/lineage/offers.ts";
import { isHandedToMe } from "../../core/people/handed.ts";
import type { FileKey } from "../../core/people/letters.ts";
import { lacksOwnReader, ownReaders } from "../../core/privacy/decide.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { isOwnDevice, trustOf } from "../../core/trust.ts";
import { committedPayload, digestOf, notePayload, piecesOf } from "../../host/carry/payload.ts";
import { codeRefs, dropRefs, fetchedRef } from "../../host/carry/refs.ts";
import type { RemoteLink } from "../../host/store/link.ts";
import { tipOf } from "../../host/store/refs.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { unlockHanded } from "../../workspace/store/snapshot.ts";

const MOST_SHARED = 300;

/** The records that a device reads to go on with unfinished work. What this clone has dismissed is among them. */
function recordsInUse({ trust, store }: WithStore, { records }: Contents): RecordSummary[] {
  const graph = store.graphOf({ records });
  const lines = [...linesFor(graph, trust).byId.values()];
  const heads = lines.flatMap((line) => [
    ...line.handed,
    ...endOf(line) ? [] : [...line.live, ...line.handedOn, ...line.given.map(({ record }) => record)],
  ]);
  const beside = heads.flatMap((head) => [
    head.isSave ? graph.parentOf(head) : undefined,
    ...head.backups?.map((id) => records.get(id)) ?? [],
  ]);
  const all = new Set([...heads, ...beside.filter((one) => one !== undefined), ...waitingCode(graph, trust)]);
  return [...all].filter(({ readers, key, scope }) =>
    readers && trustOf(trust, key) !== "untrusted" && (isOwnDevice(trust, key) || scope === "handed")
  ).sort(byTime).slice(-MOST_SHARED);
}

/** From this clone, or else from the remote. None where neither has it. */
async function piecesOfCode(
  workspace: WithStore,
  { id, code }: RecordSummary,
  link?: RemoteLink,
): Promise<Uint8Array[]> {
  const here = (await codeRefs(workspace)).find(({ record, isState }) => record === id && !isState)?.commit;
  if (!here && !link?.code.has(id)) return [];
  if (!here) await link!.fetchCode({ record: id, branches: false });
  const commit = here ?? await tipOf(workspace, fetchedRef(id));
  const payload = commit && await committedPayload(workspace.git, commit);
  if (!here) await dropRefs(workspace, [fetchedRef(id)]);
  if (!payload || digestOf(payload) !== code!.digest) return [];
  if (!here) await notePayload(workspace, payload, commit!);
  return piecesOf(payload);
}

export async function keysToShare(workspace: WithStore, local: Contents, link?: RemoteLink): Promise<FileKey[]> {
  const { store, trust } = workspace;
  if (ownReaders(trust).length < 2) return [];
  await unlockHanded(workspace, local);
  const inUse = recordsInUse(workspace, local);
  await store.unlock(local, inUse);
  const shared = inUse.filter((record) =>
    record.access === "open" && (isOwnDevice(trust, record.key) || isHandedToMe(trust, record))
    && lacksOwnReader(trust, record)
  );
  const keys: FileKey[] = [];
  for (const record of shared) {
    const lacks = (of: FileKey["of"]): boolean => !store.fileKeys!.of(record.id).some((one) => one.of === of);
    if (lacks("words")) await store.findKeys(record.id, "words", [await store.ciphertextOf(local, record.id)]);
    if (record.code && lacks("code")) {
      await store.findKeys(record.id, "code", await piecesOfCode(workspace, record, link));
    }
    keys.push(...store.fileKeys!.of(record.id));
  }
  return keys;
}
