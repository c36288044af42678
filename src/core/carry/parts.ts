// Which files of automatic code go in parts. A part is a pack of blobs that later carries name again instead of sending
// it, so it should hold what will not change soon.
import { totalBytes } from "./limits.ts";

/** One version of a file. The path is latin1. */
export interface Version {
  oid: string;
  path: string;
  bytes: number;
}

export interface Part {
  versions: Version[];
}

const KIB = 1024;

/** A file this large has a part to itself, so that no change to another sends it again. */
const OWN_PART_BYTES = 1024 * KIB;

/** How much may go with every carry: of files that the last one had too, and of new ones. */
const INLINE_BYTES = { repeated: 32 * KIB, fresh: 256 * KIB };

const MOST_SHARED = 8;

/** What reused parts may hold in all that is no longer needed. It fits in the room above the limit on code. */
const MOST_DEAD_BYTES = 4096 * KIB;

/** The limit on code has room for 50 files with a part of their own. */
export const MOST_PARTS = 64;

const isShared = ({ versions }: Part): boolean => versions.length > 1 || versions[0].bytes < OWN_PART_BYTES;

export function outsideOf(parts: Part[], versions: Version[]): Version[] {
  const inside = new Set(parts.flatMap((part) => part.versions.map(({ oid }) => oid)));
  return versions.filter(({ oid }) => !inside.has(oid));
}

/**
 * The parts that are worth naming again: at least half of each is among `versions`. `stays` says which paths must not
 * go any more, and a part with an old version of one is given up.
 */
export function partsToReuse<T extends Part>(known: T[], versions: Version[], stays: (path: string) => boolean): T[] {
  const needed = new Set(versions.map(({ oid }) => oid));
  const reused: T[] = [];
  let room = MOST_DEAD_BYTES;
  for (const part of known.toSorted((a, b) => totalBytes(b.versions) - totalBytes(a.versions))) {
    const dead = part.versions.filter(({ oid }) => !needed.has(oid));
    const isSpent = dead.length === part.versions.length
      || totalBytes(dead) > Math.min(room, totalBytes(part.versions) / 2);
    const isOneTooMany = isShared(part) && reused.filter(isShared).length === MOST_SHARED;
    if (isSpent || isOneTooMany || dead.some(({ path }) => stays(path))) continue;
    reused.push(part);
    room -= totalBytes(dead);
    for (const { oid } of part.versions) needed.delete(oid);
  }
  return reused;
}

/**
 * The new parts to make, and those of `reused` that remain. `previous` are the blobs that the last carry had inline.
 * `packedBytes` is the size of the bundle if no part is added. That counts as well as the files' own sizes, because a
 * small edit to a large file packs to very little there, and goes whole in a part.
 */
export function planParts<T extends Part>(
  reused: T[],
  versions: Version[],
  previous: ReadonlySet<string>,
  packedBytes: number,
): { kept: T[]; added: Part[] } {
  const rest = outsideOf(reused, versions);
  const moving = (["repeated", "fresh"] as const).flatMap((kind) => {
    const some = rest.filter(({ oid }) => previous.has(oid) === (kind === "repeated"));
    const [large, small] = [true, false].map((wanted) =>
      some.filter(({ bytes }) => bytes >= OWN_PART_BYTES === wanted)
    );
    if (packedBytes < INLINE_BYTES[kind]) return [];
    return totalBytes(small) < INLINE_BYTES[kind] ? large : some;
  });
  const own = moving.filter(({ bytes }) => bytes >= OWN_PART_BYTES).map((version) => ({ versions: [version] }));
  const small = moving.filter(({ bytes }) => bytes < OWN_PART_BYTES);
  if (small.length === 0) return { kept: reused, added: own };
  // The smaller half is folded into the new part, so that the next few can be added without this.
  const shared = reused.filter(isShared);
  const folded = shared.length < MOST_SHARED ? [] : shared.slice(MOST_SHARED / 2);
  const kept = reused.filter((part) => !folded.includes(part));
  const loosened = outsideOf([...kept, { versions: rest }], versions);
  return { kept, added: [...own, { versions: [...small, ...loosened] }] };
}
