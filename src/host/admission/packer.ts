// Gathers the output of `git cat-file --batch` into batches, as it comes. Tens of thousands of files pass through here,
// so each is copied once and gets no object of its own.
import { Buffer } from "node:buffer";
import type { Batch } from "../../core/record/batch.ts";
import { BOUNDS } from "../../core/record/format.ts";

export type Packed = Pick<Batch, "bytes" | "spans">;

/** A batch is small, because git waits while the main thread admits one. */
const BATCH_FILES = 64;
const BATCH_BYTES = 192 * 1024;

/** Output is taken in pieces of this size, so that there is always room for one after the largest file. */
const PIECE_BYTES = 64 * 1024;
const ROOM_BYTES = BATCH_BYTES + BOUNDS.file + 2 * PIECE_BYTES;

const [LINE_FEED, ZERO] = [10, 48];

export class Packer {
  /** Git's line for an object that is not a file within the size bound. Nothing is taken from there on. */
  stoppedAt?: string;
  /** Buffers to use again, since fresh ones cost page faults and collections. */
  readonly #spare: ArrayBuffer[];
  #bytes: Uint8Array<ArrayBuffer>;
  #spans: number[] = [];
  #filled = 0;
  /** Where the next answer begins: `<oid> <type> <size>\n<content>\n`. */
  #next = 0;

  constructor(spare: ArrayBuffer[] = []) {
    this.#spare = spare;
    this.#bytes = this.#fresh();
  }

  #fresh(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#spare.pop() ?? new ArrayBuffer(ROOM_BYTES));
  }

  /** Adds to `full` the batches that this output fills. */
  take(output: Uint8Array, full: Packed[]): void {
    for (let at = 0; at < output.length && this.stoppedAt === undefined; at += PIECE_BYTES) {
      const piece = output.subarray(at, at + PIECE_BYTES);
      this.#bytes.set(piece, this.#filled);
      this.#filled += piece.length;
      while (this.#findFile()) {
        if (this.#spans.length === 2 * BATCH_FILES || this.#next >= BATCH_BYTES) full.push(...this.flush());
      }
    }
  }

  /** False when the next file has not come whole. */
  #findFile(): boolean {
    const bytes = this.#bytes;
    let [end, size] = [this.#next, 0];
    while (end < this.#filled && bytes[end] !== LINE_FEED) end++;
    if (end === this.#filled) return false;
    let digit = end;
    while (bytes[digit - 1] >= ZERO && bytes[digit - 1] < ZERO + 10) digit--;
    const hasSize = digit < end;
    while (digit < end) size = 10 * size + bytes[digit++] - ZERO;
    if (!hasSize || size > BOUNDS.file) {
      this.stoppedAt = Buffer.from(bytes.subarray(this.#next, end)).toString("latin1");
    }
    if (this.stoppedAt !== undefined || end + size + 2 > this.#filled) return false;
    this.#spans.push(end + 1, end + 1 + size);
    this.#next = end + size + 2;
    return true;
  }

  /** The files that have come whole and are in no batch yet, if there are any. */
  flush(): Packed[] {
    if (this.#spans.length === 0) return [];
    const packed = { bytes: this.#bytes.subarray(0, this.#next), spans: Uint32Array.from(this.#spans) };
    const begun = this.#bytes.subarray(this.#next, this.#filled);
    this.#bytes = this.#fresh();
    this.#bytes.set(begun);
    [this.#spans, this.#filled, this.#next] = [[], begun.length, 0];
    return [packed];
  }
}
