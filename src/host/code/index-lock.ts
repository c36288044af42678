// A take holds git's own lock on the index. Its text says so, by which a stranded one is told from that of a running git.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createFile, readText } from "../files.ts";

const LOCK_TEXT = "majordomus arrive --take holds this lock. If it was stopped, run it again.\n";

/** The path of the index's lock, if a take made it. */
export function ownIndexLock(gitDirectory: string): string | undefined {
  const lock = join(gitDirectory, "index.lock");
  return readText(lock) === LOCK_TEXT ? lock : undefined;
}

/** Removes the index lock that a killed take left. The caller holds the `continuity` lock, so no take is running. */
export function clearOwnLock(gitDirectory: string): void {
  const lock = ownIndexLock(gitDirectory);
  if (lock) rmSync(lock);
}

/** Runs `work` while no git command can change the index. Undefined when one already is. */
export async function withIndexLocked<T>(gitDirectory: string, work: () => Promise<T>): Promise<T | undefined> {
  const lock = join(gitDirectory, "index.lock");
  if (!createFile(lock, LOCK_TEXT, 0o644)) return undefined;
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
  }
}
