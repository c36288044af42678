// Streams the contents of a store's files from git, and finds the order in which git reads them fastest.
import { Failure } from "../../core/failure.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { PLATFORM } from "../environment.ts";
import { sleep } from "../files.ts";
import { whatGitSaid } from "../git/error-output.ts";
import { finished, type Git } from "../git/git.ts";
import { type Packed, Packer } from "./packer.ts";

export interface TreeFile {
  mode: string;
  oid: string;
  /** Latin-1, a character for each byte, since a name in a tree need not be UTF-8. */
  path: string;
}

export interface FileContent {
  file: TreeFile;
  /** Absent when the blob is over the size bound. */
  bytes?: Uint8Array;
}

/** The content of each file, in the same order. */
export async function* readBlobs(git: Git, files: TreeFile[]): AsyncIterable<FileContent> {
  let at = 0;
  for await (const run of readRuns(git, files)) {
    for (const bytes of run) yield { file: files[at++], bytes };
  }
}

/** The contents in runs of several. */
export async function* readRuns(git: Git, files: TreeFile[]): AsyncIterable<FileContent["bytes"][]> {
  for await (const packed of readPacked(git, files)) {
    if (!packed) yield [undefined];
    else {
      const { bytes, spans } = packed;
      yield Array.from({ length: spans.length / 2 }, (_, at) => bytes.subarray(spans[2 * at], spans[2 * at + 1]));
    }
  }
}

interface Reading {
  /** Options for git itself. */
  settings?: string[];
  /** The buffers of earlier batches, once they may be filled again. */
  spare?: ArrayBuffer[];
}

/** The contents in batches, in order, with undefined for each file over the size bound. */
export async function* readPacked(git: Git, files: TreeFile[], how: Reading = {}): AsyncIterable<Packed | undefined> {
  let read = 0;
  for await (const packed of untilOversize(git, files, how)) {
    read += packed.spans.length / 2;
    yield packed;
  }
  if (read === files.length) return;

  // Git was stopped at a blob over the bound. With the sizes known, no other such blob is asked for.
  const rest = files.slice(read);
  const fits = (await describeBlobs(git, rest, "objectsize")).map((size) => Number(size) <= BOUNDS.file);
  let at = 0;
  for await (const { bytes, spans } of untilOversize(git, rest.filter((_, index) => fits[index]), how)) {
    for (let from = 0, to = 0; from < spans.length; from = to) {
      for (; !fits[at]; at++) yield undefined;
      for (; to < spans.length && fits[at]; at++) to += 2;
      // A batch's buffer may go to another thread, so each part needs its own.
      yield { bytes: new Uint8Array(bytes.buffer.slice(0), 0, bytes.length), spans: spans.slice(from, to) };
    }
  }
  for (; at < fits.length; at++) yield undefined;
}

const requestFor = (files: TreeFile[]): string => `${files.map(({ oid }) => oid).join("\n")}\n`;

/**
 * Git writes each file by itself, and waking for each would take longer than checking it. So after little output this
 * thread sleeps while more gathers. Windows has no sleep so short.
 */
const [LITTLE_BYTES, GATHER_MS] = [32 * 1024, PLATFORM === "win32" ? 0 : 0.5];

/** Git is made to wait while this many batches do. */
const MOST_UNREAD = 4;

async function* untilOversize(git: Git, files: TreeFile[], { settings = [], spare }: Reading): AsyncIterable<Packed> {
  if (files.length === 0) return;
  const args = [...settings, "-c", "core.bigFileThreshold=1m", "cat-file", "--batch", "--buffer"];
  const child = git.spawn(args);
  const ended = finished(child);
  child.stdin.end(requestFor(files));
  const [packer, full] = [new Packer(spare), [] as Packed[]];
  let [isOver, wake] = [false, (): void => {}];
  // Iterating over the stream would run, and make the engine compile, several times as much code for each chunk.
  child.stdout.on("data", (chunk: Uint8Array) => {
    packer.take(chunk, full);
    isOver ||= packer.stoppedAt !== undefined;
    if (isOver || full.length > MOST_UNREAD) child.stdout.pause();
    if (isOver || full.length > 0) wake();
    else if (chunk.length < LITTLE_BYTES) sleep(GATHER_MS);
  });
  // It is awaited below, unless the reader stops first.
  ended.catch(() => {}).then(() => {
    isOver = true;
    wake();
  });
  try {
    while (!isOver || full.length > 0) {
      if (full.length > 0) yield full.shift()!;
      else {
        child.stdout.resume();
        await new Promise<void>((resolve) => wake = resolve);
      }
    }
    yield* packer.flush();
    if (packer.stoppedAt !== undefined) {
      if (/ \d+$/.test(packer.stoppedAt)) return;
      throw unreadable(packer.stoppedAt);
    }
    const { status, stderr } = await ended;
    if (status !== 0) throw unreadable(stderr);
  } finally {
    child.kill();
    child.stdout.destroy();
  }
}

/** One fact about each file's blob, which git gives without reading it. */
async function describeBlobs(git: Git, files: TreeFile[], fact: "objectsize" | "deltabase"): Promise<string[]> {
  const args = ["cat-file", `--batch-check=%(${fact})`, "--buffer"];
  const { status, stdout, stderr } = await git.attempt(args, { input: requestFor(files) });
  if (status !== 0) throw unreadable(stderr);
  return stdout.toString().trimEnd().split("\n").map(unlessMissing);
}

/** Git answers `<oid> missing` for what the clone lacks. */
function unlessMissing(answer: string): string {
  if (answer.includes(" ")) throw unreadable(answer);
  return answer;
}

function unreadable(said: string): Failure {
  const message = `This clone lacks a file of the store, or cannot read it (${whatGitSaid(said)}). `
    + "Run `majordomus continuity sync` to fetch it, or `git fsck` to look for damage.";
  return new Failure("missing", "blob_missing", message);
}

/** Below this many records, finding the order costs more than it saves. */
export const ORDERED_FROM = 30_000;

/**
 * The indexes of `files`, with each delta before its base. Git stores most records as deltas, and caches an object that
 * it rebuilds as a base, but not one that it is asked for. In this order it inflates each object once, from a small
 * cache. In the order of their names, 100,000 records take several times as long.
 */
export async function deltaOrder(git: Git, files: TreeFile[]): Promise<number[]> {
  const asked = describeBlobs(git, files, "deltabase");
  const placeOf = new Map<string, number>();
  files.forEach(({ oid }, at) => placeOf.set(oid, at));
  // The deltas on one base form a list: the first is at the base's place in `firstDelta`, and the rest follow by
  // `next`.
  const [firstDelta, next] = [0, 1].map(() => new Int32Array(files.length).fill(-1));
  const roots: number[] = [];
  (await asked).forEach((oid, at) => {
    const base = placeOf.get(oid);
    if (base === undefined) roots.push(at);
    else [next[at], firstDelta[base]] = [firstDelta[base], at];
  });

  const order: number[] = [];
  const isPlaced = new Uint8Array(files.length);
  // Two packs can make a loop of bases, which no root leads to. So every place is tried once the roots are done.
  for (const pending = [...files.keys(), ...roots]; pending.length > 0;) {
    const at = pending.pop()!;
    if (isPlaced[at]) continue;
    isPlaced[at] = 1;
    order.push(at);
    for (let delta = firstDelta[at]; delta >= 0; delta = next[delta]) pending.push(delta);
  }
  return order.reverse();
}
