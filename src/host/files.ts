// Files: reads that give undefined for a missing path, and writes that a kill or a full disk cannot leave half done.
import { Buffer } from "node:buffer";
import * as fs from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import process from "node:process";
import { Failure } from "../core/failure.ts";

export const errorCode = (error: unknown): string | undefined => (error as { code?: string }).code;

/** The result of `read`, or undefined when the path is not there. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    const { path = "a file" } = error as { path?: string };
    const message = `Could not read ${path} (${code}). Make it a readable file, then run the command again.`;
    throw new Failure("internal", "unreadable", message, { cause: error });
  }
}

export const readText = (path: string): string | undefined => ifPresent(() => fs.readFileSync(path, "utf8"));

export const exists = (path: string): boolean => fs.existsSync(path);

/** When the file or link was last written, in milliseconds. Undefined when it is not there. */
export const modifiedAt = (path: string): number | undefined => ifPresent(() => fs.lstatSync(path).mtimeMs);

export const sizeOf = (path: string): number | undefined => ifPresent(() => fs.statSync(path).size);

export const realPath = (path: string): string => fs.realpathSync(path);

/** The names in a folder. None when it is not there. */
export const listFolder = (folder: string): string[] => ifPresent(() => fs.readdirSync(folder)) ?? [];

/** Changes whenever the file does. Empty when it is not there, or out of reach. */
export function stampOf(path: string): string {
  try {
    const found = fs.statSync(path, { throwIfNoEntry: false });
    return found ? `${found.ino} ${found.size} ${found.mtimeMs}` : "";
  } catch {
    return "";
  }
}

/** When any file in the folder was last written. Undefined when it holds none. */
export function lastWriteIn(folder: string): number | undefined {
  const times = listFolder(folder).map((name) => modifiedAt(join(folder, name)) ?? 0);
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** `wanted`, or the first of `wanted-2`, `wanted-3` and so on at which nothing stands. */
export function freePath(wanted: string): string {
  let path = wanted;
  for (let number = 2; exists(path); number++) path = `${wanted}-${number}`;
  return path;
}

/** Whether `path` is `folder` or lies below it, by their names alone. */
export const isAtOrBelow = (path: string, folder: string): boolean => join(path, sep).startsWith(join(folder, sep));

/** Whether `path` is `folder` or lies below it, however each is reached. False when either is not there. */
export const isWithin = (path: string, folder: string): boolean =>
  exists(path) && exists(folder) && isAtOrBelow(realPath(path), realPath(folder));

/** Whether any part of a relative path under `top` is a symbolic link. */
export function passesLink(top: string, path: string): boolean {
  const parts = path.split("/");
  return parts.some((_, at) => ifPresent(() => fs.lstatSync(join(top, ...parts.slice(0, at + 1))).isSymbolicLink()));
}

/** True too for a path that is not there yet. */
export function isWritable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return true;
  } catch {
    return !exists(path);
  }
}

const BLOCK_BYTES = 128 * 1024;

/** A file in blocks of whole lines, the last block first. A block is good only until the next is asked for. */
export function* blocksFromEnd(path: string): Generator<Buffer> {
  const file = ifPresent(() => fs.openSync(path, "r"));
  if (file === undefined) return;
  try {
    let buffer = Buffer.allocUnsafe(BLOCK_BYTES);
    for (let end = fs.fstatSync(file).size; end > 0;) {
      const start = Math.max(0, end - buffer.length);
      const block = buffer.subarray(0, ifPresent(() => fs.readSync(file, buffer, 0, end - start, start)));
      const from = start === 0 ? 0 : block.indexOf(10);
      // One line fills the buffer.
      if (start > 0 && (from < 0 || from === block.length - 1)) buffer = Buffer.allocUnsafe(buffer.length * 2);
      else {
        yield block.subarray(from);
        end = start + from;
      }
    }
  } finally {
    fs.closeSync(file);
  }
}

/** The last bytes of a file as text. What is no regular file reads as empty, since opening a pipe would block. */
export function readTail(path: string, mostBytes: number): { text: string; isWhole: boolean } {
  const stat = fs.statSync(path);
  if (!stat.isFile()) return { text: "", isWhole: true };
  const bytes = Buffer.alloc(Math.min(stat.size, mostBytes));
  const file = fs.openSync(path, "r");
  try {
    const length = fs.readSync(file, bytes, 0, bytes.length, stat.size - bytes.length);
    return { text: bytes.toString("utf8", 0, length), isWhole: stat.size <= mostBytes };
  } finally {
    fs.closeSync(file);
  }
}

export function randomHex(digits: number): string {
  return Buffer.from(crypto.getRandomValues(new Uint8Array(digits / 2))).toString("hex");
}

/** Hex digits that tell names apart. They can be guessed, and spare a hook the loading of the crypto module. */
export function nameSuffix(digits: number): string {
  return Array.from({ length: digits }, () => Math.floor(Math.random() * 16).toString(16)).join("");
}

/** Runs a write to `path`, making its folder first, and names the path if the system refuses. */
export function writing<T>(path: string, write: () => T): T {
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    return write();
  } catch (error) {
    if (error instanceof Failure) throw error;
    const remedy = errorCode(error) === "ENOSPC" ? "Free some disk space" : "Make its folder writable";
    const message = `Could not write ${path} (${errorCode(error)}). ${remedy}, then run the command again.`;
    throw new Failure("internal", "unwritable", message, { cause: error });
  }
}

function throughDraft<T>(path: string, content: string | Uint8Array, mode: number, place: (draft: string) => T): T {
  return writing(path, () => {
    const draft = join(dirname(path), `.${basename(path).slice(0, 64)}.${nameSuffix(8)}.tmp`);
    try {
      fs.writeFileSync(draft, content, { mode, flag: "wx", flush: true });
      return place(draft);
    } finally {
      if (exists(draft)) fs.rmSync(draft, { force: true });
    }
  });
}

/** Holds up the whole thread. */
export const sleep = (ms: number): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** Windows refuses to rename a file, or onto one, for as long as a reader or a virus scanner has it open. */
export function rename(
  from: fs.PathLike,
  to: fs.PathLike,
  platform: string = process.platform,
  move = fs.renameSync,
): void {
  for (let tries = platform === "win32" ? 40 : 1;; sleep(25)) {
    try {
      return move(from, to);
    } catch (error) {
      if (--tries === 0 || !/^E(PERM|ACCES|BUSY)$/.test(errorCode(error) ?? "")) throw error;
    }
  }
}

/** Readers see the old content or the new, never a part. */
export function replaceFile(path: string, content: string | Uint8Array, mode = 0o600): void {
  throughDraft(path, content, mode, (draft) => rename(draft, path));
}

/** For a cache or a hint, which the program can do without: its folder may be read-only. */
export function replaceIfPossible(path: string, content: string | Uint8Array, mode?: number): void {
  try {
    replaceFile(path, content, mode);
  } catch {
    // The caller goes on as if it had never been written.
  }
}

/** Nobody holds a claim for more than a moment, so one this old was left by a kill. exFAT's clock steps by 2 s. */
const CLAIM_MS = 5_000;

/** Of several processes only one can make a folder, and that one looks for the file and renames the draft. */
function placeWithoutLink(draft: string, path: string): boolean {
  const claim = join(dirname(path), `.${basename(path).slice(0, 200)}.claim`);
  for (;; sleep(10)) {
    try {
      fs.mkdirSync(claim);
      break;
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
      const age = Math.abs(Date.now() - (modifiedAt(claim) ?? Date.now()));
      if (age > CLAIM_MS) removeAll(claim);
    }
  }
  try {
    const isFree = modifiedAt(path) === undefined;
    if (isFree) rename(draft, path);
    return isFree;
  } finally {
    removeAll(claim);
  }
}

/** Creates the file whole. False, with nothing changed, when it exists. */
export function createFile(path: string, content: string | Uint8Array, mode = 0o600): boolean {
  return throughDraft(path, content, mode, (draft) => {
    try {
      fs.linkSync(draft, path);
      return true;
    } catch (error) {
      // exFAT and many shared folders have no hard links, and each system has its own code for that.
      return errorCode(error) !== "EEXIST" && placeWithoutLink(draft, path);
    }
  });
}

/** Appends in one write, which concurrent writers cannot split. A torn last line is closed first. */
export function appendText(path: string, text: string): void {
  writing(path, () => {
    const file = fs.openSync(path, "a+", 0o600);
    try {
      const { size } = fs.statSync(path);
      const last = new Uint8Array([10]);
      if (size > 0) fs.readSync(file, last, 0, 1, size - 1);
      fs.appendFileSync(path, last[0] === 10 ? text : `\n${text}`);
    } finally {
      fs.closeSync(file);
    }
  });
}

/** Removes a file, or a folder with all that it holds. One that is not there is no error. */
export const removeAll = (path: string): void => fs.rmSync(path, { recursive: true, force: true });

/** Gives a file a second name. False on a file system that has no hard links. */
export function linkIfPossible(from: string, to: string): boolean {
  try {
    fs.linkSync(from, to);
    return true;
  } catch {
    return false;
  }
}
