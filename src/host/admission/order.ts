// Git stores most records as deltas against each other, and rebuilds a whole chain when a base has left its cache.
// Read by name, which is by hash, 100,000 records take five times as long as with each read after its base.
import type { Git } from "../git/git.ts";
import { describeBlobs } from "./blobs.ts";
import type { TreeFile } from "./listing.ts";

/** About as many records as git's cache of 96 MiB holds. Below it, any order is as good. */
export const ORDERED_FROM = 24_000;

/** The places of `files`, each followed by those of the deltas that are built on it. */
export async function deltaOrder(git: Git, files: TreeFile[]): Promise<number[]> {
  const bases = await describeBlobs(git, files, "deltabase");
  const deltas = new Map<string, number[]>();
  bases.forEach((base, at) => deltas.get(base)?.push(at) ?? deltas.set(base, [at]));

  const order: number[] = [];
  const pending: number[] = [];
  const open = (base: string): void => {
    for (const at of deltas.get(base) ?? []) pending.push(at);
    deltas.delete(base);
  };
  // Chains start at a base that is not listed, which for a whole object is all zeros. Two packs can make a loop of
  // bases, so whatever is left comes last.
  const listed = new Set(files.map(({ oid }) => oid));
  for (const base of [...bases.filter((base) => !listed.has(base)), ...deltas.keys()]) {
    open(base);
    for (let at; (at = pending.pop()) !== undefined; open(files[at].oid)) order.push(at);
  }
  return order;
}
