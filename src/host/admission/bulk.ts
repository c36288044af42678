// Admits many files of a store at once: packs them into batches, and shares those between this thread and workers.
import type { Backend } from "../../core/crypto/backend.ts";
import { type Batch, BatchAdmitter, type BatchOptions, type Detail, type Verdict } from "../../core/record/batch.ts";
import { tooLarge } from "../../core/record/diagnostic.ts";
import { BOUNDS } from "../../core/record/format.ts";
import type { Git } from "../git/git.ts";
import { deltaOrder, ORDERED_FROM, readRuns, type TreeFile } from "./blobs.ts";
import { strayFinder } from "./listing.ts";
import { Pool } from "./pool.ts";
import type { Judged } from "./worker.ts";

export type { Detail, Verdict };

export interface BulkOptions<D extends Detail> extends BatchOptions<D> {
  /** The most threads to use. By default one for each core, up to four. */
  jobs?: number;
  progress?: (done: number, total: number) => void;
}

export interface BulkResult<D extends Detail> {
  backend: Backend;
  verdicts: Verdict<D>[];
  /** How many files workers took. */
  byWorkers: number;
}

/** One more thread pays for its start and its signature tables only after about this many files. */
const FILES_PER_THREAD: Record<Backend, number> = { wasm: 2000, noble: 100 };

/** With each delta read before its base, git needs little cache. */
const SMALL_CACHE = ["-c", "core.deltaBaseCacheLimit=16m"];

/** Puts each file through the admission checks, with the verdicts in the same order for any number of threads. */
export async function admitFiles<D extends Detail>(
  git: Git,
  files: TreeFile[],
  { jobs, progress, ...asked }: BulkOptions<D>,
): Promise<BulkResult<D>> {
  const options = { repository: asked.repository, detail: asked.detail, backend: asked.backend };
  const verdicts: (Verdict | undefined)[] = files.map(strayFinder(files)).map((refusal) => refusal && { refusal });
  // Where each file that is read, in the order of reading, stands in `files`.
  let places = [...files.keys()].filter((place) => !verdicts[place]);
  const toRead = (): TreeFile[] => places.map((place) => files[place]);

  let [done, byWorkers] = [files.length - places.length, 0];
  const settle = (first: number, judged: Verdict[]): void => {
    judged.forEach((verdict, at) => verdicts[places[first + at]] = verdict);
    progress?.(done += judged.length, files.length);
  };
  const packer = new Packer();
  const receive = ({ first, verdicts, spent }: Judged): void => {
    settle(first, verdicts);
    packer.reuse(spent);
  };

  const pool = new Pool();
  let admitter = undefined as BatchAdmitter | undefined;
  try {
    const most = Math.ceil(places.length / FILES_PER_THREAD[options.backend ?? "wasm"]);
    const ordered = places.length >= ORDERED_FROM;
    const [order] = await Promise.all([
      ordered ? deltaOrder(git, toRead()) : undefined,
      most > 1 && jobs !== 1 && pool.start({ jobs, most }, options, receive),
      BatchAdmitter.open(options).then((opened) => admitter = opened),
    ]);
    if (order) places = order.map((at) => places[at]);

    for await (const { first, packed } of packer.pack(readRuns(git, toRead(), ordered ? SMALL_CACHE : []))) {
      if (!packed) {
        settle(first, [{ refusal: tooLarge(files[places[first]].path) }]);
        continue;
      }
      const end = first + packed.spans.length / 2;
      const paths = places.slice(first, end).map((place) => files[place].path);
      const batch = { ...packed, paths, upcoming: Math.floor((places.length - end) / pool.threads) };
      if (pool.offer(first, batch)) byWorkers += paths.length;
      else receive({ first, verdicts: await admitter!.admit(batch), spent: batch.bytes.buffer });
    }
    await pool.drain();
    return { backend: admitter!.backend, verdicts: verdicts as Verdict<D>[], byWorkers };
  } finally {
    pool.stop();
    admitter?.close();
  }
}

/** A batch is small, because git waits while the main thread admits one. */
const BATCH_FILES = 64;
const BATCH_BYTES = 2 * BOUNDS.file;

interface Packing {
  /** The place of the first file among all that were read. */
  first: number;
  /** Absent for a file over the size bound, which comes alone. */
  packed?: Pick<Batch, "bytes" | "spans">;
}

/**
 * Gathers neighbouring files into batches. Buffers are used again, since fresh ones cost page faults and collections.
 */
class Packer {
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
