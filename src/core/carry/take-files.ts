// Decides what taking code does to each path, or which local work stands in its way. Every path is judged by what it
// holds now, so the same decision completes a take that was cut short.
import { foldersAbove, isForbidden } from "./limits.ts";

/** `<mode> <object id>`, or `ABSENT`. */
export type Entry = string;
export const ABSENT = "";

export const isSubmodule = (entry: Entry): boolean => entry.startsWith("160000");
export const isRegular = (entry: Entry): boolean => entry.startsWith("100");

/** A path in a checkout's commit, index and working tree. */
interface Versions {
  head: Entry;
  index: Entry;
  work: Entry;
}

export interface OnDisk {
  /** What is there, byte for byte. A folder is `ABSENT`. */
  exact: Entry;
  /** What git would commit for it, where that is something else. */
  converted?: Entry;
  /** What the index has, for a file that a sparse checkout leaves out. */
  unseen?: Entry;
  /** For a folder, the files under it. Only some are listed when nothing has to replace it. */
  inside?: string[];
  /** A file or link that stands where a folder above the path would. */
  under?: string;
}

export interface PathFacts {
  path: string;
  head: Entry;
  index: Entry;
  disk: OnDisk;
  theirs: Versions;
  /** In each state that this checkout carried or took, and that the arriving work continues. */
  held: Omit<Versions, "head">[];
  /** The other machine left its edit of this path out. */
  isLeftOut: boolean;
  /** It came as git would commit it, through a filter. */
  isFiltered: boolean;
  /** What is here has been saved, or merged into `theirs`, so it gives way whatever it is. */
  givesWay?: boolean;
}

export interface Write {
  path: string;
  entry: Entry;
  /** Written byte for byte, and not as git would check it out. */
  isExact: boolean;
}

export interface FileSteps {
  remove: string[];
  write: Write[];
  index: { path: string; entry: Entry }[];
  /** Some edit that this checkout carried or took gives way. */
  replacesHeld: boolean;
  /** Local work that the arriving code does not touch. */
  kept: string[];
}

type FileVerdict = { steps: FileSteps } | { overwritten: string[] } | { forbidden: string[] };

export interface TreeFacts {
  paths: PathFacts[];
  /** Every path with a local change, staged or not. */
  changed: string[];
  /** False where the file system cannot show an executable bit or a link. */
  trustsModes: boolean;
}

const isArriving = ({ head, theirs }: PathFacts): boolean => Object.values(theirs).some((entry) => entry !== head);

export function decideFiles({ paths, changed, trustsModes }: TreeFacts): FileVerdict {
  const same = (a: Entry | undefined, b: Entry): boolean => a === b || !trustsModes && !!a && a.slice(6) === b.slice(6);
  const shows = ({ exact, converted, unseen }: OnDisk, entry: Entry): boolean =>
    same(exact, entry) || same(converted, entry) || unseen === entry || isSubmodule(entry) && exact === ABSENT;
  const steps: FileSteps = { remove: [], write: [], index: [], replacesHeld: false, kept: [] };
  const overwritten = new Set<string>();
  const settled = new Map<string, PathFacts>();

  for (const facts of paths) {
    const { path, head, index, disk, theirs, held } = facts;
    const isAmong = (entries: Entry[]): boolean => entries.includes(index) && entries.some((one) => shows(disk, one));
    const elsewhere = [head, ...Object.values(theirs)];
    // A new file that was staged since it was carried is in the index in git's form.
    const staged = held.some(({ work }) => shows(disk, work)) && disk.converted ? [disk.converted] : [];
    const isExpendable = isAmong([...elsewhere, ...held.flatMap(({ index, work }) => [index, work]), ...staged]);
    // Deleting a file is an edit too, unless one of the working trees is without it.
    const isDeleted = disk.exact === ABSENT
      && ![head, theirs.work, ...held.map(({ work }) => work)].some((one) => shows(disk, one));
    const isOwn = !facts.givesWay && (!isExpendable || isDeleted);
    if (!isArriving(facts) && !facts.givesWay && (facts.isLeftOut || isOwn)) continue;
    if (isOwn) overwritten.add(path);
    settled.set(path, facts);
    if (!isAmong(elsewhere) && !facts.givesWay) steps.replacesHeld = true;
    if (index !== theirs.index) steps.index.push({ path, entry: theirs.index });
    const isExact = isRegular(theirs.work) && theirs.work !== theirs.head && !facts.isFiltered;
    if (theirs.work === ABSENT || isSubmodule(theirs.work)) {
      if (disk.exact !== ABSENT || theirs.work === ABSENT && !disk.inside?.length) steps.remove.push(path);
      if (theirs.work !== ABSENT && !disk.inside) steps.write.push({ path, entry: theirs.work, isExact });
    } else if (!(isExact ? same(disk.exact, theirs.work) : shows(disk, theirs.work))) {
      steps.write.push({ path, entry: theirs.work, isExact });
    }
  }

  const files = new Set([...settled.values()].filter(({ theirs }) => theirs.work !== ABSENT).map(({ path }) => path));
  const forbidden = [...settled.keys()].filter((path) =>
    isForbidden(path) || files.has(path) && foldersAbove(path).some((folder) => files.has(folder))
  );
  if (forbidden.length > 0) return { forbidden };

  const removed = new Set(steps.remove);
  for (const { path } of steps.write) {
    const { inside = [], under } = settled.get(path)!.disk;
    for (const other of under === undefined ? inside : [under]) if (!removed.has(other)) overwritten.add(other);
  }
  // The index has no room for a file and a folder of one name either, and what is staged may be nowhere else.
  const entered = new Set(steps.index.filter(({ entry }) => entry !== ABSENT).map(({ path }) => path));
  const folders = new Set([...entered].flatMap(foldersAbove));
  steps.kept = changed.filter((path) => !settled.has(path));
  for (const path of steps.kept) {
    if (folders.has(path) || foldersAbove(path).some((folder) => entered.has(folder))) overwritten.add(path);
  }
  return overwritten.size > 0 ? { overwritten: [...overwritten].sort() } : { steps };
}
