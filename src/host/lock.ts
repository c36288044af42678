// A lock between processes, which is not left held when its owner is killed.
//
// The lock is a folder holding one file named after its owner. It is taken by renaming such a folder into place,
// which fails while the place holds a file. A dead owner's file is removed by name, so a live one is never evicted.
import * as fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { Failure } from "../core/failure.ts";
import { errorCode, ifPresent, listFolder, nameSuffix, writing } from "./files.ts";

const HEARTBEAT_MS = 2_000;
/** An owner this quiet is gone even if another process now has its id. */
const SILENT_MS = 30_000;

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** A container or sandbox that shares the checkout numbers its processes apart, so its ids say nothing here. */
function processSpace(): string {
  try {
    return fs.readlinkSync("/proc/self/ns/pid").replace(/\D/g, "");
  } catch {
    return "0";
  }
}

function isGone(lock: string, owner: string): boolean {
  const beat = ifPresent(() => fs.statSync(join(lock, owner)).mtimeMs) ?? 0;
  try {
    if (owner.split("-")[1] === processSpace()) process.kill(Number.parseInt(owner), 0);
  } catch (error) {
    if (errorCode(error) === "ESRCH") return true;
  }
  return Date.now() - beat > SILENT_MS;
}

/** Whether a live process holds the lock. */
export const isHeld = (lock: string): boolean => listFolder(lock).some((owner) => !isGone(lock, owner));

function vacate(lock: string, owner: string): void {
  fs.rmSync(join(lock, owner), { force: true });
  try {
    fs.rmdirSync(lock);
  } catch {
    // The next owner has already moved in.
  }
}

function take(lock: string, owner: string): boolean {
  const claim = `${lock}.${owner}`;
  try {
    fs.mkdirSync(claim);
    fs.writeFileSync(join(claim, owner), "");
    fs.renameSync(claim, lock);
    return true;
  } catch (error) {
    if (!fs.existsSync(join(claim, owner))) throw error;
    const holders = ifPresent(() => fs.readdirSync(lock));
    for (const held of holders ?? []) if (isGone(lock, held)) vacate(lock, held);
    // Windows renames nothing onto a folder, even the empty one that a kill can leave.
    if (holders?.length === 0) vacate(lock, owner);
    return false;
  } finally {
    if (fs.existsSync(claim)) fs.rmSync(claim, { recursive: true, force: true });
  }
}

/** Runs `work` while holding the lock at `lock`. Not reentrant. */
export async function withLock<T>(lock: string, work: () => T | Promise<T>, patienceMs = 120_000): Promise<T> {
  const owner = `${process.pid}-${processSpace()}-${nameSuffix(8)}`;
  const deadline = Date.now() + patienceMs;
  while (!writing(lock, () => take(lock, owner))) {
    if (Date.now() > deadline) {
      throw new Failure(
        "internal",
        "busy",
        `Another majordomus process holds ${lock}. Run the command again when it ends.`,
      );
    }
    await pause(5 + Math.random() * 45);
  }
  const heartbeat = setInterval(() => fs.utimes(join(lock, owner), new Date(), new Date(), () => {}), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    vacate(lock, owner);
  }
}

/**
 * The locks that all worktrees of a clone share, in the order in which they may be nested.
 * - `sync` is held for a whole exchange with a remote.
 * - `code` is held while carried code has refs and its record is not stored yet, and while backups change.
 * - `write` guards each brief write of a ref or a shared file. No other lock is taken under it.
 */
export type CloneLock = "sync" | "code" | "write";

/** It changes whenever one of them is taken or given up. */
export const folderOfLocks = ({ ownDirectory }: { ownDirectory: string }): string => join(ownDirectory, "locks");

const pathOfLock = (clone: { ownDirectory: string }, name: CloneLock): string => join(folderOfLocks(clone), name);

export const isCloneLocked = (clone: { ownDirectory: string }, name: CloneLock): boolean =>
  isHeld(pathOfLock(clone, name));

export function withCloneLock<T>(
  clone: { ownDirectory: string },
  name: CloneLock,
  work: () => T | Promise<T>,
  patienceMs?: number,
): Promise<T> {
  return withLock(pathOfLock(clone, name), work, patienceMs);
}
