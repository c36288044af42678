import type { Git } from "./git.ts";

export interface Progress {
  /** Newest first. */
  commits: { id: string; subject: string }[];
  files: string[];
}

const COMMIT = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

/** An episode that merges in a long history must not make its end slow. */
const MOST_COMMITS = 500;

/** The commits that `head` has and `start` lacks. A `start` that is no commit id means the beginning. */
export async function progressSince(git: Git, start: string | undefined, head: string | undefined): Promise<Progress> {
  if (head === undefined || start === head) return { commits: [], files: [] };
  const range = start && COMMIT.test(start) ? `${start}..${head}` : head;
  const flags = ["-z", "--no-show-signature", "--no-renames", "--name-only", "--format=/%H %s", `-${MOST_COMMITS}`];
  // No path starts with a slash, so that marks the rows that are commits.
  const rows = (await git.optional(["log", ...flags, range, "--"]) ?? "").split("\0");
  const found = rows.map((row) => /^\/(\w+) (.*)/s.exec(row) ?? row.replace(/^\n/, ""));
  return {
    commits: found.flatMap((row) => typeof row === "string" ? [] : { id: row[1], subject: row[2] }),
    files: [...new Set(found.filter((row): row is string => typeof row === "string" && row !== ""))].sort(),
  };
}
