// Keeps what is slow to work out about records, so that daily commands do that only for the new ones.
// Each line has a checksum, and one that fails it is ignored. Trust is never kept here.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { ADMISSION_VERSION } from "../../core/record/format.ts";
import { VERSION } from "../../core/version.ts";
import { appendText, replaceFile, replaceIfPossible } from "../files.ts";

type Entry<Value> = [key: string, value: Value];

const CHECKSUM_DIGITS = 64;
const ENTRIES_A_LINE = 10_000;
const MOST_LINES = 500;

/** Autosaves come and go by the thousand, so they have caches of their own, which keep about this many. */
export const CACHED_SAVES = 100;

/** Hashed into each checksum, so that what was kept for another `owner`, or under other checks, fails its own. */
export const cacheContext = (owner: string): string => `${owner} ${ADMISSION_VERSION} ${VERSION}\n`;

export class RecordCache<Value> {
  readonly #path: string;
  readonly #context: string;
  readonly #values = new Map<string, Value>();
  readonly #mostKept: number;
  #wantsRewrite = false;

  /**
   * `owner` names what the values hold for, such as the repository's identity. With `mostKept`, older values are dropped
   * from time to time.
   */
  constructor(path: string, owner: string, mostKept = Infinity) {
    this.#mostKept = mostKept;
    this.#path = path;
    this.#context = cacheContext(owner);
    try {
      this.#load();
    } catch {
      this.#wantsRewrite = true;
    }
  }

  #checksum(json: string | Uint8Array): string {
    return createHash("sha256").update(this.#context).update(json).digest("hex");
  }

  #load(): void {
    const file = readFileSync(this.#path);
    for (let start = 0, end, lines = 1; (end = file.indexOf(10, start)) >= 0; start = end + 1, lines++) {
      const json = file.subarray(start + CHECKSUM_DIGITS, end);
      const isSound = file.toString("latin1", start, start + CHECKSUM_DIGITS) === this.#checksum(json);
      if (!isSound || lines > MOST_LINES) this.#wantsRewrite = true;
      for (const [key, value] of isSound ? JSON.parse(json.toString()) as Entry<Value>[] : []) {
        this.#values.set(key, value);
      }
    }
  }

  #lines(entries: Entry<Value>[]): string {
    let lines = "";
    for (let at = 0; at < entries.length; at += ENTRIES_A_LINE) {
      // All ASCII, which is several times as quick to read back.
      const json = JSON.stringify(entries.slice(at, at + ENTRIES_A_LINE))
        .replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
      lines += `${this.#checksum(json)}${json}\n`;
    }
    return lines;
  }

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  get entries(): Entry<Value>[] {
    return [...this.#values];
  }

  /** Forgets all others, for later runs too. */
  keepOnly(isKept: (value: Value, key: string) => boolean): void {
    for (const [key, value] of this.#values) if (!isKept(value, key)) this.#values.delete(key);
    replaceIfPossible(this.#path, this.#lines(this.entries));
  }

  /** Remembers values for this run, and with `lasting` for later ones. */
  add(entries: Entry<Value>[], lasting: boolean): void {
    for (const [key, value] of entries) this.#values.set(key, value);
    if (!lasting || entries.length === 0) return;
    try {
      if (this.#wantsRewrite || this.#values.size > 2 * this.#mostKept) {
        replaceFile(this.#path, this.#lines([...this.#values].slice(-Math.max(this.#mostKept, entries.length))));
      } else appendText(this.#path, this.#lines(entries));
      this.#wantsRewrite = false;
    } catch {
      // A cache that cannot be written costs only time.
    }
  }
}
