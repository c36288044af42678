// Admission's verdicts by path and blob id, so that daily commands judge only what is new.
// Only a cache: each line carries a checksum, and one that fails it is as good as absent. Trust is never kept here.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ADMISSION_VERSION } from "../../core/record/admission-version.ts";
import { VERSION } from "../../core/version.ts";
import type { Verdict } from "../admission/bulk.ts";
import type { TreeFile } from "../admission/tree-file.ts";
import { appendText, replaceFile } from "../files.ts";

type Entry = [key: string, verdict: Verdict<"summary">];

const CHECKSUM_DIGITS = 64;
const ENTRIES_A_LINE = 10_000;
const MOST_LINES = 500;

const keyOf = ({ oid, path }: TreeFile): string => oid + path;

export class VerdictCache {
  readonly #path: string;
  /** Hashed into each checksum, so that lines for another repository or other checks fail theirs. */
  readonly #context: string;
  readonly #verdicts = new Map<string, Verdict<"summary">>();
  #wantsRewrite = false;

  constructor(ownDirectory: string, identity: string) {
    this.#path = join(ownDirectory, "verdicts");
    this.#context = `${identity} ${ADMISSION_VERSION} ${VERSION}\n`;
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
      for (const [key, verdict] of isSound ? JSON.parse(json.toString()) as Entry[] : []) {
        this.#verdicts.set(key, verdict);
      }
    }
  }

  #lines(entries: Entry[]): string {
    let lines = "";
    for (let at = 0; at < entries.length; at += ENTRIES_A_LINE) {
      // All ASCII, which is several times as quick to read back.
      const json = JSON.stringify(entries.slice(at, at + ENTRIES_A_LINE))
        .replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
      lines += `${this.#checksum(json)}${json}\n`;
    }
    return lines;
  }

  get(file: TreeFile): Verdict<"summary"> | undefined {
    return this.#verdicts.get(keyOf(file));
  }

  /** Remembers verdicts for this run, and with `lasting` for later ones. */
  add(files: TreeFile[], verdicts: Verdict<"summary">[], lasting: boolean): void {
    const entries = files.map((file, at): Entry => [keyOf(file), verdicts[at]]);
    for (const [key, verdict] of entries) this.#verdicts.set(key, verdict);
    if (!lasting) return;
    try {
      if (this.#wantsRewrite) replaceFile(this.#path, this.#lines([...this.#verdicts]), 0o644);
      else appendText(this.#path, this.#lines(entries));
      this.#wantsRewrite = false;
    } catch {
      // Unwritable, the results are the same.
    }
  }
}
