// What one store takes from another. Short of a withdrawal, neither ever loses a file.
import { type Diagnostic, diagnostic, isTooNew } from "../../core/record/diagnostic.ts";
import type { TreeFile } from "../admission/listing.ts";
import type { Contents } from "./store.ts";
import type { StoreEdit } from "./tree.ts";

/** The admitted files of `from` that `into` lacks, or holds only a refused copy of. */
function admittedFiles(from: Contents, into: Contents): TreeFile[] {
  if (from.files === into.files) return [];
  return [...from.files.values()]
    .filter(({ path }) => !from.refusals.has(path) && (!into.files.has(path) || into.refusals.has(path)));
}

/** The local store also keeps files of a later format, for the day that it is upgraded. */
export function incoming(remote: Contents, local: Contents): StoreEdit {
  const tooNew = [...remote.refusals].filter(([path, refusal]) => isTooNew(refusal) && !local.files.has(path));
  return {
    put: [...admittedFiles(remote, local), ...tooNew.map(([path]) => remote.files.get(path)!)],
    remove: local.withdrawn,
  };
}

/** Only what was admitted here is forwarded. */
export function outgoing(local: Contents, remote: Contents): StoreEdit {
  return { put: admittedFiles(local, remote), remove: remote.withdrawn };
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
