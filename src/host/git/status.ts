// One `git status`. Where an edit has left a large file's size as it was, git reads all of the file to see it. That can
// outlast an agent's patience with a hook, so a hook then takes the file's new time for proof of a change.
import { Buffer } from "node:buffer";
import { collect, type Git, gitFailure } from "./git.ts";
import { type LargeFile, type LargeFiles, STREAMING } from "./large-files.ts";

/** Codex gives its end hook three seconds in all. */
const HURRIED_MS = 800;

const FLAGS = ["--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];

export interface Status {
  /** A character a byte. */
  rows: string[];
  /** The large tracked files that git was told to leave out, which count as changed. */
  unread: LargeFile[];
}

function start(git: Git, unread: LargeFile[]): { status: Promise<Status>; abandon(): void } {
  const skipped = unread.map(({ path }) => `:(exclude,literal)${Buffer.from(path, "latin1")}`);
  const args = [...STREAMING, "status", ...FLAGS, "--", ...skipped];
  const child = git.spawn(args);
  const status = collect(child).then(({ status, stdout, stderr }) => {
    if (status !== 0) throw gitFailure(args, stderr);
    return { rows: stdout.toString("latin1").split("\0"), unread };
  });
  const abandon = (): void => {
    child.kill();
    // A filter that git has started may hold these open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  return { status, abandon };
}

/** The large files whose size or times are not those in the index. `diff-files` reads none of them. */
async function touchedSinceStaged(git: Git, large: LargeFiles): Promise<LargeFile[]> {
  const listed = await git.bytes(["diff-files", "-z", "--raw", "--no-abbrev", "--ignore-submodules"]);
  return [...listed.toString("latin1").matchAll(/:(\d+) (\d+) (\w+) \w+ (\w+)\0([^\0]*)\0/g)].flatMap(
    ([, stagedMode, mode, staged, change, path]) => {
      const stamp = change === "M" && large.stampOf(path);
      return stamp ? { path, stamp, committed: `${stagedMode} ${staged}`, mode, isGuess: true } : [];
    },
  );
}

/** `known` are the large files that have been found changed before, and not touched since. */
export async function readStatus(git: Git, known: LargeFile[], large?: LargeFiles): Promise<Status> {
  const { status, abandon } = start(git, known);
  if (!large?.isHurried) return status;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const inTime = await Promise.race([status, new Promise<void>((late) => timer = setTimeout(late, HURRIED_MS))])
    .finally(() => clearTimeout(timer));
  if (inTime) return inTime;
  const guessed = (await touchedSinceStaged(git, large)).filter(({ path }) =>
    !known.some((file) => file.path === path)
  );
  if (guessed.length === 0) return status;
  abandon();
  return start(git, [...known, ...guessed]).status;
}
