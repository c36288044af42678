// What is asked of a store's commits. A commit never changes, so git is asked about each one once.
import type { Repository } from "../git/repository.ts";
import { Remembered } from "../remembered.ts";

export const MOST_LOOSE_COMMITS = 16;

export interface StoreCommit {
  /** Absent, like the rest, when there is no such commit or this clone lacks its tree. */
  commit?: string;
  tree?: string;
  /** The oldest of the last `MOST_LOOSE_COMMITS`, where there are that many. */
  old?: string;
}

const COMMITS = new Remembered<StoreCommit>();
const EDITED_TREES = new Remembered<string>();

export function describeCommit({ git }: Repository, tip: string): Promise<StoreCommit> {
  return COMMITS.get(git, tip, async () => {
    const asked = ["^{commit}", "^{tree}", `~${MOST_LOOSE_COMMITS - 1}`].map((suffix) => tip + suffix);
    // Git prints what it has found, even if an older commit then proves to be damaged.
    const { stdout } = await git.attempt(["rev-parse", "--revs-only", ...asked]);
    const [commit, tree, old] = stdout.toString().match(/^[0-9a-f]{40,64}$/gm) ?? [];
    // A partial clone may get the tree a moment later, so this is no answer to keep.
    if (!tree) throw new Error(`${tip} has no tree here.`);
    return { commit, tree, old };
  }).catch(() => ({}));
}

/** For a commit that was made a moment ago. */
export function noteCommit({ git }: Repository, commit: string, tree: string): void {
  COMMITS.get(git, commit, () => Promise.resolve({ commit, tree }));
}

/** A failure gives git's own reason. */
export async function treeOf(repository: Repository, tip: string): Promise<string> {
  return (await describeCommit(repository, tip)).tree ?? repository.git.text(["rev-parse", `${tip}^{tree}`]);
}

/** The local store and the remote's are mostly one tree, and get the same edit. */
export const editedTreeOnce = ({ git }: Repository, edit: string, write: () => Promise<string>): Promise<string> =>
  EDITED_TREES.get(git, edit, write);

/** For after damage has been cleared away, which removes objects. */
export function forgetCommits({ git }: Repository): void {
  COMMITS.forget(git);
  EDITED_TREES.forget(git);
}
