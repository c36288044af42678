// The refs that hold stores, and how they move.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { ifPresent, readText } from "../files.ts";
import { gitFailure } from "../git/git.ts";
import { commitAt, type Repository } from "../git/repository.ts";
import { pause, withLock } from "../lock.ts";
import { describeCommit } from "./commits.ts";
import { blankFileOf, storeDamaged } from "./damage.ts";

export const STORE_REF = "refs/majordomus/continuity";

/** Git by default flushes neither, and the position that is saved next must not outlive its record. */
export const FLUSHED = ["-c", "core.fsync=loose-object,reference"];

/** What this clone last saw of a remote's store. */
export const trackingRef = (remote: string): string => `refs/majordomus/remotes/${remote}/continuity`;

export async function trackingRefs({ git }: Repository): Promise<string[]> {
  const refs = await git.text(["for-each-ref", "--format=%(refname)", "refs/majordomus/remotes/"]);
  return refs.match(/^.*\/continuity$/gm) ?? [];
}

function looseRef({ commonDirectory }: Repository, ref: string): string | undefined {
  const path = join(commonDirectory, ref);
  return ifPresent(() => statSync(path).isFile())
    ? /^[0-9a-f]{40,64}(?=\n)/.exec(readText(path) ?? "")?.[0]
    : undefined;
}

/** The commit at one of these refs. Unlike a revision, the name can never resolve to a branch or tag called so. */
export async function tipOf(repository: Repository, ref: string): Promise<string | undefined> {
  // Git passes over a blank ref with a warning, and the store would seem never to have been.
  const blank = ref.startsWith("refs/majordomus/") && blankFileOf(repository, ref);
  if (blank) throw storeDamaged(blank);
  // A ref that has moved lately is a file of its own, and reading that saves a process.
  const loose = ref.startsWith("refs/majordomus/") && looseRef(repository, ref);
  if (loose) return loose;
  const args = ["for-each-ref", "--format=%(objectname) %(refname)", ref];
  const { status, stdout, stderr } = await repository.git.attempt(args);
  if (status !== 0) throw gitFailure(args, stderr);
  return stdout.toString().split("\n").find((row) => row.endsWith(` ${ref}`))?.split(" ")[0];
}

export async function requireCommit(repository: Repository, ref: string, tip: string): Promise<string> {
  const commit = (await describeCommit(repository, tip)).commit ?? await commitAt(repository.git, tip);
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
  // One at a time, or a git that a slow hook or disk holds up would have its lock taken for a stranded one.
  return withLock(join(repository.ownDirectory, "ref.lock"), async () => {
    for (let tries = 1;; tries++) {
      await clearStrandedLock(repository, ref);
      const { status, stderr } = await repository.git.attempt([...FLUSHED, ...args], { detached: !to });
      if (status === 0) return true;
      if (await tipOf(repository, ref) !== from) return false;
      if (tries === 3) throw gitFailure(args, stderr);
    }
  });
}
