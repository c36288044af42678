// What one store takes from another. Short of a withdrawal, neither ever loses a record.
import { beyond } from "../../core/lineage/exchange.ts";
import { type Diagnostic, diagnostic, isTooNew } from "../../core/record/diagnostic.ts";
import { recordPath } from "../../core/record/format.ts";
import type { TreeFile } from "../../host/admission/blobs.ts";
import type { StoreEdit } from "../../host/store/commits.ts";
import type { Contents } from "../../workspace/store/contents.ts";

/** The admitted files of `from` that `into` lacks, or holds only a refused copy of. */
function admittedFiles(from: Contents, into: Contents): TreeFile[] {
  if (from.files === into.files) return [];
  const letters = new Set(into.letters.map(({ id }) => id));
  return [...beyond(from.records, into.records), ...from.letters.filter(({ id }) => !letters.has(id))]
    .map(({ id }) => from.files.get(recordPath(id))!);
}

/**
 * Files of a later format are not checked, so anyone can make them. This bound keeps a flood from filling every clone.
 */
export const MOST_TOO_NEW = 1000;

/** The paths of the later-format files that a store keeps for the day that it is upgraded. */
export const tooNewIn = ({ refusals }: Contents): string[] =>
  [...refusals].filter(([, refusal]) => isTooNew(refusal)).map(([path]) => path);

export function incoming(remote: Contents, local: Contents): StoreEdit {
  const held = tooNewIn(local);
  const room = Math.max(0, MOST_TOO_NEW - held.length);
  const tooNew = tooNewIn(remote).filter((path) => !local.files.has(path)).slice(0, room);
  return {
    put: [...admittedFiles(remote, local), ...tooNew.map((path) => remote.files.get(path)!)],
    remove: [...local.withdrawn, ...held.slice(MOST_TOO_NEW)],
  };
}

/** Only what was admitted here is forwarded. Of the withdrawn records, those in `toRemove` are removed. */
export function outgoing(
  local: Contents,
  remote: Contents,
  keptBack: Iterable<string>,
  toRemove: Iterable<string>,
): StoreEdit {
  const [kept, unwanted] = [keptBack, toRemove].map((ids) => new Set([...ids].map(recordPath)));
  return {
    put: admittedFiles(local, remote).filter(({ path }) => !kept.has(path)),
    remove: remote.withdrawn.filter((path) => unwanted.has(path)),
  };
}

/** Names that the two stores hold different files under, where at least one is not admitted. */
export function collisions(local: Contents, remote: Contents): Diagnostic[] {
  return [...new Set([...local.refusals.keys(), ...remote.refusals.keys()])].flatMap((path) => {
    const [ours, theirs] = [local, remote].map(({ files }) => files.get(path)?.oid);
    if (!ours || !theirs || ours === theirs) return [];
    const kept = local.refusals.has(path) && !remote.refusals.has(path) ? "The remote's" : "This clone's";
    return diagnostic(
      "warning",
      "collision",
      `The remote holds other bytes under this name. ${kept} copy is kept.`,
      path,
    );
  });
}
