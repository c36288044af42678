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
  let done = 0;
  for await (const bytes of untilOversize(git, files)) yield { file: files[done++], bytes };
  if (done === files.length) return;

  // Git was stopped at a blob over the bound. With the sizes known, no other such blob is asked for.
  const rest = files.slice(done);
  const sizes = await sizesOf(git, rest);
  const fitting = untilOversize(git, rest.filter((_, at) => sizes[at] <= BOUNDS.file));
  try {
    for (const [at, file] of rest.entries()) {
      yield sizes[at] <= BOUNDS.file ? { file, bytes: (await fitting.next()).value! } : { file };
    }
  } finally {
    await fitting.return();
  }
}

const requestFor = (files: TreeFile[]): string => files.map(({ oid }) => `${oid}\n`).join("");

async function* untilOversize(git: Git, files: TreeFile[]): AsyncGenerator<Uint8Array, void> {
  if (files.length === 0) return;
  const args = ["-c", "core.bigFileThreshold=1m", "cat-file", "--batch=%(objectsize)", "--buffer"];
  const child = git.spawn(args, OFFLINE);
  const ended = finished(child);
  ended.catch(() => {});
  child.stdin.end(requestFor(files));
  try {
    let held: Buffer = Buffer.alloc(0);
    for await (const chunk of child.stdout) {
      held = Buffer.concat([held, chunk]);
      for (let start; (start = held.indexOf(10) + 1) > 0;) {
        const size = sizeIn(held.toString("latin1", 0, start - 1));
        if (size > BOUNDS.file) return;
        if (held.length <= start + size) break;
        yield held.subarray(start, start + size);
        held = held.subarray(start + size + 1);
      }
    }
    const { status, stderr } = await ended;
    if (status !== 0) throw unreadable(stderr);
  } finally {
    child.kill();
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
