// Writes that a kill or a full disk cannot leave half done.
import { Buffer } from "node:buffer";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { Failure } from "../core/failure.ts";

export const errorCode = (error: unknown): string | undefined => (error as { code?: string }).code;

export function randomHex(digits: number): string {
  return Buffer.from(crypto.getRandomValues(new Uint8Array(digits / 2))).toString("hex");
}

/** Hex digits that tell names apart. They can be guessed, and spare a hook the loading of the crypto module. */
export function nameSuffix(digits: number): string {
  return Array.from({ length: digits }, () => Math.floor(Math.random() * 16).toString(16)).join("");
}

/** The result of `read`, or undefined when the path is not there. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    const { path = "a file" } = error as { path?: string };
    const message = `Could not read ${path} (${
      errorCode(error)
    }). Make it a readable file, then run the command again.`;
    throw new Failure("internal", "unreadable", message, { cause: error });
  }
}

export const readText = (path: string): string | undefined => ifPresent(() => fs.readFileSync(path, "utf8"));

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
      fs.rmSync(draft, { force: true });
    }
  });
}

/** Readers see the old content or the new, never a part. */
export function replaceFile(path: string, content: string | Uint8Array, mode = 0o600): void {
  throughDraft(path, content, mode, (draft) => fs.renameSync(draft, path));
}

/** Creates the file whole. False, with nothing changed, when it exists. */
export function createFile(path: string, content: string | Uint8Array, mode = 0o600): boolean {
  return throughDraft(path, content, mode, (draft) => {
    try {
      fs.linkSync(draft, path);
      return true;
    } catch (error) {
      if (errorCode(error) === "EEXIST") return false;
      throw error;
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
