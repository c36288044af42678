import type { Git } from "./git.ts";

export interface Progress {
  /** Newest first. */
  commits: { id: string; subject: string }[];
  /** The last touched first. */
  files: string[];
}

const COMMIT = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

/** An episode that merges in a long history must not make its end slow. */
const MOST_COMMITS = 500;

/** A `start` that is no commit id means the beginning. */
const rangeOf = (start: string | undefined, head: string): string =>
  start && COMMIT.test(start) ? `${start}..${head}` : head;

/** The commits that `head` has and `start` lacks, newest first, each as its short id and subject. */
export async function commitsSince(git: Git, start: string | undefined, head: string): Promise<string[]> {
  const flags = ["-z", "--no-show-signature", "--abbrev=12", "--format=%h %s", `-${MOST_COMMITS}`];
  return (await git.optional(["log", ...flags, rangeOf(start, head), "--"]) ?? "").split("\0").filter(Boolean);
}

/** The same commits, with the files that they touched. */
export async function progressSince(git: Git, start: string | undefined, head: string | undefined): Promise<Progress> {
  if (head === undefined || start === head) return { commits: [], files: [] };
  const range = rangeOf(start, head);
  const flags = ["-z", "--no-show-signature", "--no-renames", "--name-only", "--format=/%H %s", `-${MOST_COMMITS}`];
  // No path starts with a slash, so that marks the rows that are commits.
  const rows = (await git.optional(["log", ...flags, range, "--"]) ?? "").split("\0");
  const found = rows.map((row) => /^\/(\w+) (.*)/s.exec(row) ?? row.replace(/^\n/, ""));
  return {
    commits: found.flatMap((row) => typeof row === "string" ? [] : { id: row[1], subject: row[2] }),
    files: [...new Set(found.filter((row): row is string => typeof row === "string" && row !== ""))],
  };
}

export async function unpushedCommits(git: Git, head: string | undefined): Promise<number> {
  return head ? Number(await git.text(["rev-list", "--count", head, "--not", "--remotes", "--"])) : 0;
}

/** Those of the whole or short ids that name no object in this clone. */
export async function unknownObjects(git: Git, ids: string[]): Promise<Set<string>> {
  const answers = (await git.optional(["cat-file", "--batch-check"], { input: `${ids.join("\n")}\n` }))?.split("\n");
  return new Set(ids.filter((_, at) => answers?.[at].endsWith(" missing")));
}
