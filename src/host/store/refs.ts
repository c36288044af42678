// The refs that hold stores, here and on a remote, and how they move.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { ifPresent } from "../files.ts";
import { FLUSHED, type Git, gitFailure } from "../git/git.ts";
import { currentObjectAt, exactRefs, forgetRefs, refsUnder, rememberRef } from "../git/refs.ts";
import { commitAt, type Repository } from "../git/repository.ts";
import type { PendingCommit } from "../git/writer.ts";
import { pause, withCloneLock } from "../lock.ts";
import { blankFileOf, storeDamaged } from "./damage.ts";
import { holdsOtherFiles } from "./trees.ts";

export const STORE_REF = "refs/majordomus/continuity";

/** What this clone last saw of a remote's store. */
export const trackingRef = (remote: string): string => `refs/majordomus/remotes/${remote}/continuity`;

export async function trackingRefs({ git }: Repository): Promise<string[]> {
  const refs = await refsUnder(git, "refs/majordomus/remotes/");
  return refs.map(({ name }) => name).filter((name) => name.endsWith("/continuity"));
}

/** The commit at one of these refs. Unlike a revision, the name can never resolve to a branch or tag called so. */
export async function tipOf(repository: Repository, ref: string): Promise<string | undefined> {
  // Git passes over a blank ref with a warning, and the store would seem never to have been.
  const blank = ref.startsWith("refs/majordomus/") && blankFileOf(repository, ref);
  if (blank) throw storeDamaged(blank);
  return await currentObjectAt(repository.git, ref);
}

export async function requireCommit(repository: Repository, ref: string, tip: string): Promise<string> {
  const commit = await commitAt(repository.git, tip);
  if (commit) return commit;
  throw new Failure("declined", "not_a_store", `${ref} is no commit, so it holds no store. Name another with --ref.`);
}

/** Git holds a ref's lock for milliseconds. One this old was left by a process that was killed. */
const STRANDED_MS = 5_000;

export async function clearStrandedLock({ commonDirectory }: Repository, ref: string): Promise<void> {
  const lock = join(commonDirectory, `${ref}.lock`);
  for (let made; (made = ifPresent(() => statSync(lock).mtimeMs)) !== undefined; await pause(50)) {
    if (Math.abs(Date.now() - made) > STRANDED_MS) rmSync(lock, { force: true });
  }
}

/** Compare and swap. False when the ref is no longer at `from`. With no `to`, the ref is deleted, as by `dropRefs`. */
export function moveRef(
  repository: Repository,
  ref: string,
  from: string | undefined,
  to: string | undefined,
): Promise<boolean> {
  const args = ["update-ref", "--no-deref", ...to ? [ref, to] : ["-d", ref], from ?? ""];
  // Refs move one at a time. Otherwise a git that a slow hook holds up could have its lock cleared as a stranded one.
  return withCloneLock(repository, "write", async () => {
    for (let tries = 1;; tries++) {
      await clearStrandedLock(repository, ref);
      const { status, stderr } = await repository.git.attempt([...FLUSHED, ...args], { detached: !to });
      forgetRefs(repository.git);
      if (status === 0) return true;
      if (await tipOf(repository, ref) !== from) return false;
      if (tries === 3) throw gitFailure(args, stderr);
    }
  });
}

/** Moves a ref from `from` on to a commit that builds on it. False when another process has moved the ref meanwhile. */
export async function advanceRef(
  repository: Repository,
  ref: string,
  from: string | undefined,
  commit: PendingCommit,
): Promise<boolean> {
  // `fast-import` would follow a symbolic ref, and so could move a branch.
  const [listed] = await exactRefs(repository.git, [ref]);
  const hasMoved = !listed?.target && await withCloneLock(repository, "write", async () => {
    await clearStrandedLock(repository, ref);
    return commit.moveRef(ref);
  });
  if (hasMoved) await rememberRef(repository.git, ref, commit.id);
  // If the ref is still where it was, something else was in the way, and `moveRef` gets past it or says what it is.
  return hasMoved || await tipOf(repository, ref) === from && moveRef(repository, ref, from, commit.id);
}

/**
 * A store ref holds the records on a remote. Some hosts accept only branches, so it may be one. This gives
 * those refs in order of precedence, ending with the default. Records go to the first, and come from all.
 */
export async function storeRefsAmong(git: Git, ...named: (string | undefined)[]): Promise<string[]> {
  const refs = [...new Set([...named.filter((ref): ref is string => !!ref), STORE_REF])];
  for (const ref of refs.filter((ref) => ref !== STORE_REF)) {
    // A tag cannot be moved without force.
    if (/^refs\/(?!tags\/)/.test(ref) && await git.optional(["check-ref-format", ref]) !== undefined) continue;
    const message =
      "The ref for records (--ref, majordomus.ref or ref:) must be a full ref name and no tag, such as refs/heads/continuity.";
    throw new Failure("usage", "ref_invalid", message);
  }
  return refs;
}

/**
 * Whether the store ref, there or here, is someone's work: a mistyped name must not get a commit. False too when this
 * clone lacks the commit, and so cannot tell.
 */
export async function isWorkBranch(repository: Repository, ref: string, remoteTip?: string): Promise<boolean> {
  const { git } = repository;
  const commit = ref === STORE_REF ? undefined : remoteTip ?? await tipOf(repository, ref);
  if (commit === undefined || !await commitAt(git, commit)) return false;
  return await holdsOtherFiles(git, commit) || await git.optional(["merge-base", commit, "HEAD"]) !== undefined;
}
