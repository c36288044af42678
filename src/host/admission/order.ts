// Git stores most records as deltas against each other. It keeps what it has had to rebuild as a base, but not what it
// was asked for, so with each delta read before its base every object is inflated once, from a small cache. Read by
// name, which is by hash, 100,000 records take several times as long.
import type { Git } from "../git/git.ts";
import { describeBlobs } from "./blobs.ts";
import type { TreeFile } from "./tree-file.ts";

/** Below this many records, finding the order costs more than it saves. */
export const ORDERED_FROM = 8000;

/** The places of `files`, each just after those of the deltas that are built on it. */
export async function deltaOrder(git: Git, files: TreeFile[]): Promise<number[]> {
  const asked = describeBlobs(git, files, "deltabase");
  const placeOf = new Map<string, number>();
  files.forEach(({ oid }, at) => placeOf.set(oid, at));
  // The deltas on one base form a list: the first is at the base's place in `firstDelta`, and the rest follow by `next`.
  const [firstDelta, next] = [0, 1].map(() => new Int32Array(files.length).fill(-1));
  const roots: number[] = [];
  (await asked).forEach((oid, at) => {
    const base = placeOf.get(oid);
    if (base === undefined) roots.push(at);
    else [next[at], firstDelta[base]] = [firstDelta[base], at];
  });

  const order: number[] = [];
  const isPlaced = new Uint8Array(files.length);
  // Two packs can make a loop of bases, which no root leads to. So every place is tried once the roots are done.
  for (const pending = [...files.keys(), ...roots]; pending.length > 0;) {
    const at = pending.pop()!;
    if (isPlaced[at]) continue;
    isPlaced[at] = 1;
    order.push(at);
    for (let delta = firstDelta[at]; delta >= 0; delta = next[delta]) pending.push(delta);
  }
  return order.reverse();
}
