// Admits many files of a store at once: packs them into batches, and shares those between this thread and workers.
import { setImmediate } from "node:timers";
import type { Backend } from "../../core/crypto/backend.ts";
import { BatchAdmitter, type BatchOptions, type Detail, type Verdict } from "../../core/record/batch.ts";
import { tooLarge } from "../../core/record/diagnostic.ts";
import type { Git } from "../git/git.ts";
import type { RecordTree } from "../store/record-tree.ts";
import { deltaOrder, ORDERED_FROM, readPacked, type TreeFile } from "./blobs.ts";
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

/**
 * This thread reads from git, which waits while it admits, and it would have to build tables of its own. So it leaves the
 * batches to the workers until this many wait.
 */
const MOST_BACKLOG = 16;

/** Git needs little cache if each delta is read before its base, and otherwise room for all files. */
const LARGE_CACHE = ["-c", "core.deltaBaseCacheLimit=256m"];
const SMALL_CACHE = ["-c", "core.deltaBaseCacheLimit=16m"];

/** Puts each file through the admission checks, with the verdicts in the same order for any number of threads. */
export async function admitFiles<D extends Detail>(
  git: Git,
  given: TreeFile[] | RecordTree,
  { jobs, progress, ...asked }: BulkOptions<D>,
): Promise<BulkResult<D>> {
  const options = { repository: asked.repository, detail: asked.detail, backend: asked.backend };
  const total = Array.isArray(given) ? given.length : given.size;
  const verdicts = new Array<Verdict | undefined>(total);
  // Where each file that is read, in the order of reading, stands among all.
  let places: number[] = [];
  let done = 0;
  const settle = (first: number, judged: Verdict[]): void => {
    judged.forEach((verdict, at) => verdicts[places[first + at]] = verdict);
    progress?.(done += judged.length, total);
  };
  const spare: ArrayBuffer[] = [];
  const receive = ({ first, verdicts, spent }: Judged): void => {
    settle(first, verdicts);
    spare.push(spent);
  };

  const pool = new Pool();
  let admitter = undefined as BatchAdmitter | undefined;
  try {
    // Workers take longest to get ready, so they come first.
    const most = Math.ceil(total / FILES_PER_THREAD[options.backend ?? "wasm"]);
    if (most > 1 && jobs !== 1) await pool.start({ jobs, most }, options, receive);
    const files = Array.isArray(given) ? given : given.files();
    const refusalOf = Array.isArray(given) ? strayFinder(given) : undefined;
    files.forEach((file, place) => {
      const refusal = refusalOf?.(file);
      if (refusal) verdicts[place] = { refusal };
      else places.push(place);
    });
    done = total - places.length;
    const toRead = (): TreeFile[] => places.map((place) => files[place]);
    const ordered = places.length >= ORDERED_FROM;
    const [order] = await Promise.all([
      ordered ? deltaOrder(git, toRead()) : undefined,
      BatchAdmitter.open(options).then((opened) => admitter = opened),
    ]);
    if (order) places = order.map((at) => places[at]);

    const admitHere = async (unread: number): Promise<void> => {
      const { first, batch } = pool.backlog.shift()!;
      const left = unread + pool.backlog.length * batch.paths.length;
      // Its share is less than a worker's.
      const upcoming = Math.floor(left / pool.threads ** 2);
      receive({ first, verdicts: await admitter!.admit({ ...batch, upcoming }), spent: batch.bytes.buffer });
    };
    let end = 0;
    for await (const packed of readPacked(git, toRead(), { settings: ordered ? SMALL_CACHE : LARGE_CACHE, spare })) {
      const first = end;
      end += packed ? packed.spans.length / 2 : 1;
      if (!packed) {
        settle(first, [{ refusal: tooLarge(files[places[first]].path) }]);
        continue;
      }
      const paths = places.slice(first, end).map((place) => files[place].path);
      const batch = { ...packed, paths, upcoming: Math.floor((places.length - end) / Math.max(1, pool.threads - 1)) };
      pool.add({ first, batch });
      if (pool.backlog.length > (pool.threads > 1 ? MOST_BACKLOG : 0)) await admitHere(places.length - end);
    }
    while (pool.backlog.length > 0) {
      await admitHere(0);
      // Workers are given more only when their answers are heard.
      await new Promise((resolve) => setImmediate(resolve));
    }
    await pool.drain();
    return { backend: admitter!.backend, verdicts: verdicts as Verdict<D>[], byWorkers: pool.taken };
  } finally {
    pool.stop();
    admitter?.close();
  }
}
