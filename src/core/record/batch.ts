// Admission of many files at once. The crate vouches for ordinary, sound files, which is nearly all of them. Every
// other file takes the plain path through `admit`, so a refusal has one source.
import { decodeRecord } from "../codec/decode.ts";
import { type Backend, type Crate, loadCrate } from "../crypto/backend.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { BOUNDS, recordPath, type StoredRecord } from "./format.ts";
import { findUnportable } from "./portability.ts";
import { linksOf, type RecordLinks, type RecordSummary, summarise } from "./summary.ts";

interface Kept {
  links: RecordLinks;
  summary: RecordSummary;
}

export type Detail = keyof Kept;
export type Verdict<D extends Detail = Detail> = { admitted: Kept[D] } | { refusal: Diagnostic };

export interface BatchOptions<D extends Detail = Detail> {
  repository: string;
  /** How much is kept of an admitted record. */
  detail: D;
  backend?: Backend;
}

/** Files in one buffer, which passes to a worker or into the crate whole. */
export interface Batch {
  paths: string[];
  bytes: Uint8Array<ArrayBuffer>;
  /** Each file's start and end in `bytes`. */
  spans: Uint32Array;
  /** About how many more files the same admitter will get. It decides which tables are worth building. */
  upcoming: number;
}

const UTF8 = new TextDecoder();

let plainPath: Promise<typeof import("./admission.ts")> | undefined;

export class BatchAdmitter {
  readonly backend: Backend;
  readonly #options: BatchOptions;
  readonly #voucher?: InstanceType<Crate["Voucher"]>;

  static async open(options: BatchOptions): Promise<BatchAdmitter> {
    return new BatchAdmitter(options, options.backend === "noble" ? undefined : await loadCrate());
  }

  private constructor(options: BatchOptions, crate?: Crate) {
    this.backend = crate ? "wasm" : "noble";
    this.#options = options;
    this.#voucher = crate && new crate.Voucher(options.repository);
  }

  /** A verdict for each file, the same that `admit` gives. */
  async admit({ paths, bytes, spans, upcoming }: Batch): Promise<Verdict[]> {
    const rows: string[] = this.#voucher?.vouch(bytes, spans, upcoming).split("\n") ?? [];
    const verdicts: Verdict[] = [];
    for (const [at, path] of paths.entries()) {
      const content = bytes.subarray(spans[2 * at], spans[2 * at + 1]);
      const admitted = rows[at] ? this.#vouched(rows[at], path, content) : undefined;
      verdicts.push(admitted ? { admitted } : await this.#plainly(path, content));
    }
    return verdicts;
  }

  /** Gives back the memory of the crate's tables. */
  close(): void {
    this.#voucher?.free();
  }

  /** `Voucher::vouch` in wasm/src/admission.rs describes the row. */
  #vouched(row: string, path: string, content: Uint8Array): Kept[Detail] | undefined {
    const id = row.slice(1, 33);
    if (path !== recordPath(id) || content.length > BOUNDS.file) return undefined;
    const hinted = row[0] === "?";
    if (!hinted && this.#options.detail === "links") {
      const [key, line, parent] = [row.slice(33, 97), row.slice(97, 129) || id, row.slice(129) || undefined];
      return { id, key, line, parent, passedOver: undefined };
    }
    const stored: StoredRecord = JSON.parse(UTF8.decode(content));
    return hinted && findUnportable(stored.record) ? undefined : this.#keep(stored);
  }

  async #plainly(path: string, bytes: Uint8Array): Promise<Verdict> {
    const { admit } = await (plainPath ??= import("./admission.ts"));
    const admission = await admit({ path, bytes }, this.#options);
    return "stored" in admission ? { admitted: this.#keep(admission.stored) } : admission;
  }

  #keep(stored: StoredRecord): Kept[Detail] {
    return this.#options.detail === "links" ? linksOf(stored) : summarise(decodeRecord(stored));
  }
}
