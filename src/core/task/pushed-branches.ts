// The lines that git gives a pre-push hook: `<local ref> <local commit> <remote ref> <remote commit>`.
import { Failure } from "../failure.ts";
import { plainLines } from "../text.ts";

export interface PushedBranch {
  /** Its name on the remote. */
  branch: string;
  commit: string;
}

/** The local ref is as the user typed it, so it may hold spaces. */
const LINE = /^.+ ([0-9a-f]{40,64}) (\S+) [0-9a-f]{40,64}$/;

/** The branches that a push creates or moves. Deletions, the `carriers` of records and all other refs are left out. */
export function pushedBranches(text: string, carriers: (string | undefined)[]): PushedBranch[] {
  return plainLines(text).split("\n").flatMap((row, at) => {
    if (!row.trim()) return [];
    const [, commit, ref] = LINE.exec(row.trim()) ?? [];
    if (!ref) {
      const cause = `Line ${at + 1} given to --pushed is not a local ref, a commit, a remote ref and a commit.`;
      throw new Failure("usage", "pushed_invalid", `${cause} Pass on what git gives the pre-push hook.`);
    }
    const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1];
    return branch && !carriers.includes(ref) && !/^0+$/.test(commit) ? [{ branch, commit }] : [];
  });
}
