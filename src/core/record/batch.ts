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

/** `Voucher::vouch` in wasm/src/admission.rs describes the row. */
function linksIn(row: string): RecordLinks {
  const id = row.slice(1, 33);
  const line = row.slice(97, 129) || id;
  return { id, key: row.slice(33, 97), line, parent: row.slice(129) || undefined, passedOver: undefined };
}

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
    const contentAt = (at: number): Uint8Array => bytes.subarray(spans[2 * at], spans[2 * at + 1]);
    const verdicts = paths.map((path, at): Verdict | undefined => {
      const row = rows[at];
      const isVouched = row && spans[2 * at + 1] - spans[2 * at] <= BOUNDS.file
        && path === recordPath(row.slice(1, 33));
      if (!isVouched) return undefined;
      return row[0] === "+" && this.#options.detail === "links"
        ? { admitted: linksIn(row) }
        : this.#read(row, contentAt(at));
    });
    for (let at = -1; (at = verdicts.indexOf(undefined, at + 1)) >= 0;) {
      verdicts[at] = await this.#plainly(paths[at], contentAt(at));
    }
    return verdicts as Verdict[];
  }

  /** Gives back the memory of the crate's tables. */
  close(): void {
    this.#voucher?.free();
  }

  /** For a file that is vouched for, when its row does not say enough. */
  #read(row: string, content: Uint8Array): Verdict | undefined {
    const stored: StoredRecord = JSON.parse(UTF8.decode(content));
    return row[0] === "?" && findUnportable(stored.record) ? undefined : { admitted: this.#keep(stored) };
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
