// The commits at which a history begins. Finding them walks all of it, which takes seconds in a large repository, so
// the last answer is kept and only the commits since then are walked.
import { join } from "node:path";
import { readText, replaceIfPossible } from "../files.ts";
import type { Git } from "./git.ts";
import type { Repository } from "./repository.ts";

/** What may be done with the cached answer. */
export type CacheUse = "ignore" | "read" | "update";

/** Past this many new commits, their list costs more than a plain walk. */
const MOST_NEW = 20_000;

/** The roots of `commit`, from an earlier commit and its roots. Undefined when only a full walk can tell. */
async function rootsSince(git: Git, commit: string, [earlier, ...known]: string[]): Promise<string[] | undefined> {
  if (commit === earlier) return known;
  const listed = await git.optional(["rev-list", "--parents", `-${MOST_NEW}`, commit, `^${earlier}`, "--"]);
  const rows = listed?.split("\n").filter(Boolean).map((row) => row.split(" "));
  if (!rows || rows.length === MOST_NEW) return undefined;
  const added = new Set(rows.map(([id]) => id));
  const shared = rows.length === 0 ? [commit] : rows.flat().filter((id) => !added.has(id));
  const hasAllKnown = shared.includes(earlier) || shared.length > 0 && known.length === 1;
  return hasAllKnown ? [...known, ...rows.filter((row) => row.length === 1).flat()] : undefined;
}

/** Sorted by id. The clone must not be shallow. */
export function rootsOf({ git, cacheDirectory }: Repository, commit: string, cacheUse: CacheUse): Promise<string[]> {
  return git.once(`roots ${commit} ${cacheUse === "ignore"}`, async () => {
    const path = join(cacheDirectory, "roots");
    const kept = cacheUse === "ignore" ? undefined : readKept(path);
    const found = kept && await rootsSince(git, commit, kept)
      || (await git.text(["rev-list", "--max-parents=0", commit, "--"])).split("\n");
    const roots = [...new Set(found)].sort();
    if (cacheUse === "update" && kept?.[0] !== commit) {
      replaceIfPossible(path, `${[commit, ...roots].join(" ")}\n`, 0o644);
    }
    return roots;
  });
}

/** A commit, then its roots. A damaged file counts as none. */
function readKept(path: string): string[] | undefined {
  try {
    return /^[0-9a-f]{40,64}( [0-9a-f]{40,64})+(?=\n$)/.exec(readText(path) ?? "")?.[0].split(" ");
  } catch {
    return undefined;
  }
}
