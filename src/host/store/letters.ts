// The refs of letters. Each names a commit with no parent, author or time, whose one file is the encrypted letter. They
// are only on remotes: a clone fetches the commits, and keeps what it has read in its cache.
import { ignoreGitFailure } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { importedData, writeAnonymousCommits } from "../git/writer.ts";

export const LETTER_REFS = "refs/majordomus/letters/";

/** Anyone who can push can make these refs, so no more than this many are looked at. */
export const MOST_LETTERS = 1000;

const FILE = "letter";
const MOST_BYTES = 64 * 1024;

/** Undefined for a commit that holds no letter. */
export async function letterIn({ git }: Repository, commit: string): Promise<Uint8Array | undefined> {
  return (await git.objects.read(`${commit}:${FILE}`, MOST_BYTES).catch(ignoreGitFailure))?.content;
}

/** Gives their commits. */
export function commitLetters({ git }: Repository, files: Uint8Array[]): Promise<string[]> {
  return writeAnonymousCommits(
    git,
    files.map((file) => ({
      message: "Letter\n",
      parents: [],
      changes: [`M 100644 inline ${FILE}\n`, importedData(file)],
    })),
  );
}
