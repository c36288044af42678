import type { Buffer } from "node:buffer";
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../core/failure.ts";
import { appendText, createFile, ifPresent, readText, replaceFile } from "./files.ts";
import { withLock } from "./lock.ts";
import { blocksFromEnd } from "./read-from-end.ts";

export const STATE = ".ai/local/state";
export const IGNORE_FILE = ".ai/local/.gitignore";

/** The repository-relative path of a state file, as commands print it. */
export const statePath = (name: string): string => `${STATE}/${name}`;

/**
 * A checkout's own state. Names are relative to it and use `/`.
 * What git tracks or a link leads to may have come with the clone, so it reads as absent and is never written.
 */
export class StateDirectory {
  readonly #top: string;
  readonly #tracked: Set<string>;
  /** Seen to be real folders, so not looked at again. */
  readonly #folders = new Set<string>();

  /** `tracked` holds the paths under `.ai` that git tracks. */
  constructor(top: string, tracked: string[]) {
    this.#top = top;
    this.#tracked = new Set(tracked.map((path) => path.toLowerCase()));
  }

  /** The part of the way to `name` that is tracked or a link, if any. */
  planted(name: string): string | undefined {
    let path = "";
    for (const segment of statePath(name).split("/")) {
      path += path ? `/${segment}` : segment;
      if (segment === ".." || this.#tracked.has(path.toLowerCase())) return path;
      if (this.#folders.has(path)) continue;
      const stats = ifPresent(() => lstatSync(join(this.#top, path), { throwIfNoEntry: false }));
      if (stats?.isSymbolicLink()) return path;
      if (stats?.isDirectory()) this.#folders.add(path);
    }
    return undefined;
  }

  bytes(name: string): Buffer | undefined {
    return this.planted(name) ? undefined : ifPresent(() => readFileSync(join(this.#top, STATE, name)));
  }

  read(name: string): string | undefined {
    return this.bytes(name)?.toString();
  }

  /** A file in blocks of whole lines, the last block first. */
  blocksFromEnd(name: string): Iterable<Buffer> {
    return this.planted(name) ? [] : blocksFromEnd(join(this.#top, STATE, name));
  }

  /** The names in a folder, sorted, without drafts. */
  list(folder: string): string[] {
    const names = this.planted(folder) ? [] : ifPresent(() => readdirSync(join(this.#top, STATE, folder))) ?? [];
    return names.filter((name) => !name.startsWith(".")).sort();
  }

  /** Whether the file that keeps this state out of git is there but blank. One that git tracks is its owner's. */
  isExposed(): boolean {
    return !this.#tracked.has(IGNORE_FILE) && /^[\s\0]*$/.test(readText(join(this.#top, IGNORE_FILE)) ?? "*");
  }

  /** The absolute path of a file that is about to be written, moved or removed. */
  writable(name: string): string {
    const planted = this.planted(name);
    if (planted) {
      const remedy = `Remove it (git rm -r --cached -- ${planted} if it is tracked), then run the command again.`;
      const cause = `${planted} is tracked by git or is a link, so it is not this checkout's own state.`;
      throw new Failure("declined", "state_planted", `${cause} ${remedy}`);
    }
    const ignore = join(this.#top, IGNORE_FILE);
    if (!existsSync(ignore)) createFile(ignore, "*\n", 0o644);
    else if (this.isExposed()) replaceFile(ignore, "*\n", 0o644);
    return join(this.#top, STATE, name);
  }

  replace(name: string, content: string | Uint8Array): void {
    replaceFile(this.writable(name), content);
  }

  /** False when the file exists. */
  create(name: string, content: string): boolean {
    return createFile(this.writable(name), content);
  }

  remove(name: string): void {
    rmSync(this.writable(name), { force: true });
  }

  append(name: string, text: string): void {
    appendText(this.writable(name), text);
  }

  /** Holds the lock for one topic, such as `task`, around a read and the write that depends on it. */
  locked<T>(topic: string, work: () => T | Promise<T>, patienceMs?: number): Promise<T> {
    return withLock(this.writable(`locks/${topic}`), work, patienceMs);
  }
}
