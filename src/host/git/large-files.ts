// Remembers the large files that have uncommitted changes, so that one which has not been touched since is not read
// again.
import { join } from "node:path";
import * as v from "valibot";
import { readText, replaceIfPossible } from "../files.ts";
import { statsIfReadable } from "./working-files.ts";

export const LARGE_BYTES = 8 * 1024 * 1024;

/** With these git reads a large file in pieces, and not all at once into memory. */
export const STREAMING = [`core.bigFileThreshold=${LARGE_BYTES}`, "pack.compression=0"].flatMap((
  setting,
) => ["-c", setting]);

export const LargeFile = v.object({
  /** In latin1, a character for each byte, so that any file name survives. */
  path: v.string(),
  /** HEAD, and the file's size, times and inode. The entry counts only while all of those are the same. */
  stamp: v.string(),
  committed: v.string(),
  mode: v.optional(v.string()),
  /** Known once a fingerprint has needed it. */
  oid: v.optional(v.string()),
  /** A hook had no time to read it, and took it for changed. A command reads it. */
  isGuess: v.optional(v.boolean()),
});
export type LargeFile = v.InferOutput<typeof LargeFile>;

const Saved = v.pipe(v.string(), v.parseJson(), v.array(LargeFile));

export class LargeFiles {
  readonly isHurried: boolean;
  readonly #file: string;
  readonly #top: string;
  readonly #head?: string;

  constructor(
    { cacheDirectory, top, head }: { cacheDirectory: string; top: string; head?: string },
    isHurried: boolean,
  ) {
    this.isHurried = isHurried;
    this.#file = join(cacheDirectory, "large-files", encodeURIComponent(top).slice(-200));
    this.#top = top;
    this.#head = head;
  }

  /** Undefined for anything but a large regular file. */
  stampOf(path: string): string | undefined {
    const stats = statsIfReadable({ directory: this.#top }, path);
    if (!stats?.isFile() || stats.size <= LARGE_BYTES) return undefined;
    return [this.#head, stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino].join(" ");
  }

  untouched(): LargeFile[] {
    const { success, output } = v.safeParse(Saved, readText(this.#file));
    const holds = ({ path, stamp, isGuess }: LargeFile): boolean =>
      (this.isHurried || !isGuess) && this.stampOf(path) === stamp;
    return success ? output.filter(holds) : [];
  }

  remember(files: LargeFile[]): void {
    const text = JSON.stringify(
      files.map(({ path, stamp, committed, mode, oid, isGuess }) => ({ path, stamp, committed, mode, oid, isGuess })),
    );
    if (text !== (readText(this.#file) ?? "[]")) replaceIfPossible(this.#file, text, 0o644);
  }
}
