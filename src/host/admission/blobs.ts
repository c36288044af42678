import { Buffer } from "node:buffer";
import { Failure } from "../../core/failure.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { finished, type Git, gitFailure } from "../git/git.ts";
import { whatGitSaid } from "../git/words.ts";
import { OFFLINE, type TreeFile } from "./listing.ts";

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

/** The same, as many at a time as git has written. */
export async function* readRuns(git: Git, files: TreeFile[]): AsyncIterable<FileContent["bytes"][]> {
  let read = 0;
  for await (const contents of untilOversize(git, files)) {
    yield contents;
    read += contents.length;
  }
  if (read === files.length) return;

  // Git was stopped at a blob over the bound. With the sizes known, no other such blob is asked for.
  const rest = files.slice(read);
  const fits = (await sizesOf(git, rest)).map((size) => size <= BOUNDS.file);
  let at = 0;
  for await (const contents of untilOversize(git, rest.filter((_, index) => fits[index]))) {
    const run: FileContent["bytes"][] = [];
    for (let taken = 0; taken < contents.length;) run.push(fits[at++] ? contents[taken++] : undefined);
    yield run;
  }
  yield fits.slice(at).map(() => undefined);
}

const requestFor = (files: TreeFile[]): string => files.map(({ oid }) => `${oid}\n`).join("");

async function* untilOversize(git: Git, files: TreeFile[]): AsyncIterable<Uint8Array[]> {
  if (files.length === 0) return;
  const args = ["-c", "core.bigFileThreshold=1m", "cat-file", "--batch=%(objectsize)", "--buffer"];
  const child = git.spawn(args, OFFLINE);
  const ended = finished(child);
  // It is awaited below, unless the reader stops first.
  ended.catch(() => {});
  child.stdin.end(requestFor(files));
  try {
    let held: Buffer = Buffer.alloc(0);
    for await (const chunk of child.stdout) {
      const { contents, rest, oversize } = split(Buffer.concat([held, chunk]));
      yield contents;
      if (oversize) return;
      held = rest;
    }
    const { status, stderr } = await ended;
    if (status !== 0) throw unreadable(stderr);
  } finally {
    child.kill();
  }
}

/** Takes each whole `<size>\n<content>\n` off the front of git's output. */
function split(output: Buffer): { contents: Uint8Array[]; rest: Buffer; oversize: boolean } {
  const contents: Uint8Array[] = [];
  for (let at = 0;;) {
    const start = output.indexOf(10, at) + 1;
    const size = start > 0 ? sizeIn(output.toString("latin1", at, start - 1)) : 0;
    const oversize = size > BOUNDS.file;
    if (start === 0 || oversize || start + size >= output.length) {
      return { contents, rest: output.subarray(at), oversize };
    }
    contents.push(new Uint8Array(output.buffer, output.byteOffset + start, size));
    at = start + size + 1;
  }
}

async function sizesOf(git: Git, files: TreeFile[]): Promise<number[]> {
  const args = ["cat-file", "--batch-check=%(objectsize)", "--buffer"];
  const { status, stdout, stderr } = await git.attempt(args, { ...OFFLINE, input: requestFor(files) });
  if (status !== 0) throw gitFailure(args, stderr);
  return stdout.toString().trimEnd().split("\n").map(sizeIn);
}

/** Git answers `<oid> missing` in place of a size. */
function sizeIn(header: string): number {
  const size = Number(header);
  if (Number.isNaN(size)) throw unreadable(header);
  return size;
}

function unreadable(said: string): Failure {
  const message = `This clone lacks a file of the store, or cannot read it (${whatGitSaid(said)}). `
    + "Run `majordomus continuity sync` to fetch it, or `git fsck` to look for damage.";
  return new Failure("missing", "blob_missing", message);
}
