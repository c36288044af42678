import type { Backend } from "../../core/crypto/backend.ts";
import { BatchAdmitter, type BatchOptions, type Detail, type Verdict } from "../../core/record/batch.ts";
import { tooLarge } from "../../core/record/refusals.ts";
import type { Git } from "../git/git.ts";
import { readRuns } from "./blobs.ts";
import { strayFinder } from "./listing.ts";
import { deltaOrder, ORDERED_FROM } from "./order.ts";
import { Packer } from "./packer.ts";
import { Pool } from "./pool.ts";
import type { TreeFile } from "./tree-file.ts";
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

/** The files that repay starting one more thread and building its tables. */
const FILES_PER_THREAD: Record<Backend, number> = { wasm: 2000, noble: 100 };

/** With each delta read before its base, git needs little cache. */
const SMALL_CACHE = ["-c", "core.deltaBaseCacheLimit=16m"];

/** All nine checks for each file, with the verdicts in the same order for any number of threads. */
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
