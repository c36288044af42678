// The local store's records with their texts, for a server that lists them again and again.
import type { ContinuityRecord } from "../../core/record/format.ts";
import { byTime } from "../../core/record/summary.ts";
import { RecordView } from "../../core/record/view.ts";
import type { Environment } from "../../host/environment.ts";
import { openClone } from "../clone/open-clone.ts";
import { readOpenedSnapshot, readSnapshot } from "../clone/snapshot.ts";

export interface WholeRecord {
  view: RecordView;
  key: string;
  /** Absent for a private record that this device cannot read. */
  record?: ContinuityRecord;
}

/** Oldest first. */
export async function recordViews(env: Environment): Promise<RecordView[]> {
  const snapshot = await readOpenedSnapshot(await openClone(env));
  return snapshot.graph.inOrder(byTime).map(snapshot.view);
}

/** Oldest first. A record never changes, so `texts` keeps what was read. Its trust may, so that is judged each time. */
export async function wholeRecords(
  env: Environment,
  texts: Map<string, ContinuityRecord | undefined>,
): Promise<WholeRecord[]> {
  const clone = await openClone(env);
  const { local, graph, view } = await readSnapshot(clone);
  const all = graph.inOrder(byTime);
  const unread = all.filter(({ id }) => !texts.has(id));
  if (unread.length > 0) await clone.store.readEach(local, unread, ({ record }, { id }) => texts.set(id, record));
  for (const { id } of unread) if (!texts.has(id)) texts.set(id, undefined);
  return all.map((summary) => ({ view: view(summary), key: summary.key, record: texts.get(summary.id) }));
}
