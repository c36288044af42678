// Mends what a power cut or a kill leaves among our refs, so that the user's own git goes on working.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { ownIndexLock } from "../carry/head-and-index.ts";
import { dropRefs, setRefs } from "../carry/refs.ts";
import { modifiedAt, readText } from "../files.ts";
import { commitAt, type Repository } from "../git/repository.ts";
import { gitDirectoryOf } from "../git/worktrees.ts";
import { pause, withCloneLock } from "../lock.ts";
import { blankRefs, lockedRefs } from "./damage.ts";
import { clearStrandedLock } from "./refs.ts";

export async function clearRefLocks(repository: Repository): Promise<void> {
  const locked = lockedRefs(repository);
  if (locked.length === 0) return;
  await withCloneLock(repository, "write", async () => {
    for (const ref of locked) await clearStrandedLock(repository, ref);
  });
}

const OF_CODE = /^refs\/majordomus\/(work|unsent|held|backup|fetched)\//;

/** Gives each blank ref of carried code the commit that its log last shows, and removes one for which there is none. */
export async function mendCodeRefs(repository: Repository): Promise<{ ref: string; isRestored: boolean }[]> {
  const { git, commonDirectory } = repository;
  const mended = [];
  for (const ref of blankRefs(repository).filter((ref) => OF_CODE.test(ref))) {
    const logged = readText(join(commonDirectory, "logs", ref))?.match(/(?<=^\w+ )[0-9a-f]{40,64}(?= )/gm)?.at(-1);
    const commit = logged && await commitAt(git, logged);
    rmSync(join(commonDirectory, ref), { force: true });
    await (commit ? setRefs(repository, [[ref, commit]]) : dropRefs(repository, [ref]));
    mended.push({ ref, isRestored: !!commit });
  }
  return mended;
}

/** A git that we ran may have left one of these, and so may any other. Only a person can know that none is running. */
const SHARED_LOCKS = ["packed-refs.lock", "packed-refs.new", "config.lock"];

/** A running git holds each of these locks for far less time than this. */
const HELD_MS = 1_500;

/**
 * The paths of the locks that have outlasted any ordinary use: ours for certain, and those that may be another git's.
 */
export async function strandedLocks(repository: Repository): Promise<Record<"own" | "shared", string[]>> {
  const { commonDirectory, top, isBare } = repository;
  const inGit = (name: string): string => join(commonDirectory, name);
  const ofIndex = isBare ? undefined : ownIndexLock(gitDirectoryOf(top));
  const own = [...lockedRefs(repository).map((ref) => inGit(`${ref}.lock`)), ...ofIndex ? [ofIndex] : []];
  // Taking code fetches the remote's branches and moves a branch and HEAD, so a kill may leave their locks too.
  const moved = ["refs/heads", "refs/remotes"].flatMap((folder) => lockedRefs(repository, folder));
  const ofHead = isBare ? [] : [join(gitDirectoryOf(top), "HEAD.lock")];
  const shared = [...SHARED_LOCKS.map(inGit), ...moved.map((ref) => inGit(`${ref}.lock`)), ...ofHead];
  const made = new Map([...own, ...shared].map((path) => [path, modifiedAt(path)]));
  if ([...made.values()].some((time) => time !== undefined && Date.now() - time < HELD_MS)) await pause(HELD_MS);
  const stays = (path: string): boolean => made.get(path) !== undefined && modifiedAt(path) === made.get(path);
  return { own: own.filter(stays), shared: shared.filter(stays) };
}
