import type { Batch } from "../../core/record/batch.ts";
import { BOUNDS } from "../../core/record/format.ts";

/** A batch is short, as git waits while the main thread admits one. */
const BATCH_FILES = 64;
const BATCH_BYTES = 2 * BOUNDS.file;

export interface Packing {
  /** The place of the first file among all that were read. */
  first: number;
  /** Absent for a file over the size bound, which comes alone. */
  packed?: Pick<Batch, "bytes" | "spans">;
}

/** Gathers neighbouring files into batches. Buffers are used again, since fresh ones cost page faults and collections. */
export class Packer {
  readonly #spare: ArrayBuffer[] = [];

  reuse(spent: ArrayBuffer): void {
    this.#spare.push(spent);
  }

  async *pack(runs: AsyncIterable<(Uint8Array | undefined)[]>): AsyncIterable<Packing> {
    let [next, size] = [0, 0];
    let contents: Uint8Array[] = [];
    for await (const run of runs) {
      for (const content of run) {
        if (
          contents.length > 0 && (!content || contents.length === BATCH_FILES || size + content.length > BATCH_BYTES)
        ) {
          yield { first: next - contents.length, packed: this.#join(contents, size) };
          [contents, size] = [[], 0];
        }
        if (content) {
          contents.push(content);
          size += content.length;
        } else yield { first: next };
        next++;
      }
    }
    if (contents.length > 0) yield { first: next - contents.length, packed: this.#join(contents, size) };
  }

  #join(contents: Uint8Array[], size: number): Packing["packed"] {
    const bytes = new Uint8Array(this.#spare.pop() ?? new ArrayBuffer(BATCH_BYTES), 0, size);
    const spans = new Uint32Array(2 * contents.length);
    let end = 0;
    for (const [at, content] of contents.entries()) {
      bytes.set(content, end);
      spans[2 * at] = end;
      spans[2 * at + 1] = end += content.length;
    }
    return { bytes, spans };
  }
}
