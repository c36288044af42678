// How two stores stand to each other, judged by their sets of admitted records.
import type { RecordLinks } from "../record/summary.ts";

export const STORE_STATES = ["no_remote", "empty", "never_synced", "in_sync", "pending", "behind", "diverged"] as const;
export type StoreState = typeof STORE_STATES[number];

export const LINE_RELATIONS = [
  "equal",
  "remote_newer",
  "local_newer",
  "diverged",
  "local_only",
  "remote_only",
] as const;
export type LineRelation = typeof LINE_RELATIONS[number];

type Records = ReadonlyMap<string, RecordLinks>;

/** The records of `store` that `other` lacks. */
export function beyond<R extends RecordLinks>(store: ReadonlyMap<string, R>, other: Records): R[] {
  return store === other ? [] : [...store.values()].filter(({ id }) => !other.has(id));
}

/** `remote` is undefined until the remote has been seen to hold a store. */
export function storeState(local: Records, remote: Records | undefined): StoreState {
  if (local.size + (remote?.size ?? 0) === 0) return "empty";
  if (!remote) return "never_synced";
  const isAhead = beyond(local, remote).length > 0;
  if (beyond(remote, local).length > 0) return isAhead ? "diverged" : "behind";
  return isAhead ? "pending" : "in_sync";
}

/** For a line and its heads after a merge, which side had them before it. */
export function lineRelations(local: Records, remote: Records): (line: string, heads: RecordLinks[]) => LineRelation {
  const [localLines, remoteLines] = [local, remote].map((store) =>
    new Set([...store.values()].map(({ line }) => line))
  );
  return (line, heads) => {
    if (!localLines.has(line)) return "remote_only";
    if (!remoteLines.has(line)) return "local_only";
    const [localHasAll, remoteHasAll] = [local, remote].map((store) => heads.every(({ id }) => store.has(id)));
    if (localHasAll) return remoteHasAll ? "equal" : "local_newer";
    return remoteHasAll ? "remote_newer" : "diverged";
  };
}
