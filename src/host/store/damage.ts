// After a power cut, a file that git had just written may be empty or full of NULs. This finds those of the store.
import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { ifPresent, readText } from "../files.ts";
import { ignoreGitFailure } from "../git/git.ts";
import { refsUnder } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";

const OUR_REFS = "refs/majordomus";

/** Every loose object starts with a zlib header, which is never a NUL. */
function isBlankObject(path: string): boolean {
  const file = ifPresent(() => openSync(path, "r"));
  if (file === undefined) return false;
  const first = new Uint8Array(1);
  try {
    readSync(file, first);
    return first[0] === 0;
  } finally {
    closeSync(file);
  }
}

/** The ref's own file or its commit's, when that is blank. It starts no process, so every read of a ref can ask. */
export function blankFileOf({ commonDirectory }: Repository, ref: string): string | undefined {
  const path = join(commonDirectory, ref);
  const text = ifPresent(() => statSync(path).isFile()) ? readText(path) : undefined;
  if (text === undefined || text.startsWith("ref:")) return undefined;
  const tip = /^([0-9a-f]{40}|[0-9a-f]{64})\s*$/.exec(text)?.[1];
  if (!tip) return path;
  const object = join(commonDirectory, "objects", tip.slice(0, 2), tip.slice(2));
  return isBlankObject(object) ? object : undefined;
}

export function storeDamaged(file: string): Failure {
  const remedy = "Run majordomus sync, which restores it from the remote and from what survives here.";
  return new Failure("internal", "store_damaged", `${file} is empty or damaged, as after a power cut. ${remedy}`);
}

const namesIn = (folder: string): string[] => ifPresent(() => readdirSync(folder)) ?? [];

function refFiles(repository: Repository, ref = OUR_REFS): string[] {
  const path = join(repository.commonDirectory, ref);
  const stats = ifPresent(() => statSync(path));
  if (!stats?.isDirectory()) return stats ? [ref] : [];
  return namesIn(path).flatMap((name) => refFiles(repository, `${ref}/${name}`));
}

const looseRefs = (repository: Repository): string[] => refFiles(repository).filter((ref) => !ref.endsWith(".lock"));

/** The refs, by default among ours, that git holds a lock on, or did when it was killed. */
export const lockedRefs = (repository: Repository, under = OUR_REFS): string[] =>
  refFiles(repository, under).filter((ref) => ref.endsWith(".lock")).map((ref) => ref.slice(0, -".lock".length));

/** One of these stops the user's own `git fetch` and `git gc`. It starts no process, so every sync can ask. */
export const blankRefs = (repository: Repository): string[] =>
  looseRefs(repository).filter((ref) => blankFileOf(repository, ref));

/** Git lists the packed ones, and their files show those that git passes over as broken. */
async function ourRefs(repository: Repository): Promise<Set<string>> {
  const listed = await refsUnder(repository.git, `${OUR_REFS}/`).catch(ignoreGitFailure) ?? [];
  return new Set([...looseRefs(repository), ...listed.map(({ name }) => name)]);
}

export interface Damage {
  /** The refs that cannot be read whole. */
  refs: string[];
  /** The blank files, those of refs first. */
  files: string[];
}

/** Undefined when the store is sound. It looks at every loose object, so it is for `doctor` and for after a failure. */
export async function findDamage(repository: Repository): Promise<Damage | undefined> {
  const { git, commonDirectory } = repository;
  const objects = join(commonDirectory, "objects");
  const blank = namesIn(objects).filter((name) => /^[0-9a-f]{2}$/.test(name))
    .flatMap((folder) =>
      namesIn(join(objects, folder)).filter((name) => /^[0-9a-f]+$/.test(name)).map((name) => [folder, name])
    )
    .filter((parts) => isBlankObject(join(objects, ...parts)));
  const refs = blankRefs(repository);
  const files = [...refs.map((ref) => blankFileOf(repository, ref)!), ...blank.map((parts) => join(objects, ...parts))];
  for (const ref of blank.length > 0 ? await ourRefs(repository) : []) {
    const reached = await git.optional(["rev-list", "--objects", "--no-object-names", ref, "--"]);
    if (reached === undefined || blank.some((parts) => reached.includes(parts.join("")))) refs.push(ref);
  }
  return refs.length > 0 ? { refs: [...new Set(refs)], files: [...new Set(files)] } : undefined;
}
