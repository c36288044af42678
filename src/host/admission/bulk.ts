import type { Backend } from "../../core/crypto/verifier.ts";
import { BatchAdmitter, type BatchOptions, type Detail, packBatch, type Verdict } from "../../core/record/batch.ts";
import { tooLarge } from "../../core/record/refusals.ts";
import type { Git } from "../git/git.ts";
import { readRuns } from "./blobs.ts";
import { strayFinder, type TreeFile } from "./listing.ts";
import { Pool } from "./pool.ts";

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

/** A batch is closed at either bound. It is short, as git waits while the main thread admits one. */
const BATCH = { files: 64, bytes: 512 * 1024 };

/** All nine checks for each file, with the verdicts in the same order for any number of threads. */
export async function admitFiles<D extends Detail>(
  git: Git,
  files: TreeFile[],
  { repository, detail, backend, jobs, progress }: BulkOptions<D>,
): Promise<BulkResult<D>> {
  const strays = files.map(strayFinder(files));
  const named = files.filter((_, at) => !strays[at]);
  const verdicts = new Array<Verdict>(named.length);
  let [done, byWorkers] = [0, 0];
  const receive = (first: number, received: Verdict[]): void => {
    received.forEach((verdict, at) => verdicts[first + at] = verdict);
    progress?.(files.length - named.length + (done += received.length), files.length);
  };

  const options = { repository, detail, backend };
  const pool = new Pool();
  let admitter: BatchAdmitter | undefined;
  try {
    const most = Math.ceil(named.length / FILES_PER_THREAD[backend ?? "wasm"]);
    if (most > 1 && jobs !== 1) await pool.start({ jobs, most }, options, receive);
    admitter = await BatchAdmitter.open(options);
    for await (const { first, contents } of batchesOf(git, named)) {
      const paths = named.slice(first, first + (contents?.length ?? 1)).map(({ path }) => path);
      if (!contents) {
        receive(first, [{ refusal: tooLarge(paths[0]) }]);
        continue;
      }
      const batch = packBatch(paths, contents, Math.floor((named.length - first - paths.length) / pool.threads));
      if (pool.offer(first, batch)) byWorkers += paths.length;
      else receive(first, await admitter.admit(batch));
    }
    await pool.drain();
  } finally {
    pool.stop();
    admitter?.close();
  }

  let next = 0;
  const all = strays.map((refusal) => refusal ? { refusal } : verdicts[next++]);
  return { backend: admitter.backend, verdicts: all as Verdict<D>[], byWorkers };
}

/** Neighbouring files, gathered into batches. A file over the size bound comes alone, with no contents. */
async function* batchesOf(git: Git, files: TreeFile[]): AsyncIterable<{ first: number; contents?: Uint8Array[] }> {
  let [next, bytes] = [0, 0];
  let contents: Uint8Array[] = [];
  for await (const run of readRuns(git, files)) {
    for (const content of run) {
      if (contents.length > 0 && (!content || contents.length === BATCH.files || bytes > BATCH.bytes)) {
        yield { first: next - contents.length, contents };
        [contents, bytes] = [[], 0];
      }
      if (content) {
        contents.push(content);
        bytes += content.length;
      } else yield { first: next };
      next++;
    }
  }
  if (contents.length > 0) yield { first: next - contents.length, contents };
}
