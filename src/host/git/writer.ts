// Writes blobs, trees, commits and refs with `git fast-import`. No branch, index or working tree is involved.
import { Buffer } from "node:buffer";
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { createHash } from "node:crypto";
import { NOBODY, type People, peopleLines, userOf } from "./committer.ts";
import { finished, FLUSHED, type Git, gitFailure, type GitResult, NO_HOOKS } from "./git.ts";

export const latin1 = (text: string): Buffer => Buffer.from(text, "latin1");

export function objectId(objectFormat: string, type: string, content: Uint8Array): string {
  return createHash(objectFormat).update(`${type} ${content.length}\0`).update(content).digest("hex");
}

/** The object format of the repository that such an id comes from. */
export const formatOfId = (id: string): string => id.length === 64 ? "sha256" : "sha1";

export const emptyTree = (objectFormat: string): string => objectId(objectFormat, "tree", new Uint8Array());

/** `fast-import` wants a ref for each commit. This one is reset before git writes its refs, so it is never written. */
const SCRATCH = "refs/majordomus/scratch";

/** Where letter case is ignored, `fast-import` would take two names that differ only in case for one file. */
const FAST_IMPORT = [...FLUSHED, "-c", "core.ignoreCase=false", "fast-import", "--quiet"];

/**
 * Each commit of a store has its whole tree, which is mostly ids. Compressing those takes longer than all else that git
 * does with them, and saves a third until they are packed.
 */
export const LOOSE_UNCOMPRESSED = ["-c", "core.looseCompression=0"];

/** `fast-import` writes a pack, and makes that into loose objects if they are fewer than a hundred. */
const FEW_BLOBS = 90;

export interface NewCommit {
  /** In latin1. */
  message: string;
  /** Commit ids. `:1` is the first commit of the same import. */
  parents: string[];
  /** The `fast-import` commands that change the first parent's tree, as latin1 text or as bytes. */
  changes: (string | Uint8Array)[];
}

/** The `data` command, which gives the content of a blob or a message. */
export const importedData = (content: Uint8Array): Uint8Array =>
  Buffer.concat([latin1(`data ${content.length}\n`), content, latin1("\n")]);

function commitCommand({ message, parents, changes }: NewCommit, mark: number, people: string): Uint8Array[] {
  return [
    Buffer.from(`commit ${SCRATCH}\nmark :${mark}\n${people}`),
    importedData(latin1(message)),
    ...parents.map((parent, at) => latin1(`${at === 0 ? "from" : "merge"} ${parent}\n`)),
    ...changes.map((change) => typeof change === "string" ? latin1(change) : change),
    latin1(`\nreset ${SCRATCH}\n\n`),
  ];
}

/** The id that `writeUndatedCommits` gives such a commit. */
export function undatedCommitId(
  objectFormat: string,
  people: People,
  { tree, parents, message }: Omit<NewCommit, "changes"> & { tree: string },
): string {
  const links = [`tree ${tree}\n`, ...parents.map((parent) => `parent ${parent}\n`)].join("");
  return objectId(
    objectFormat,
    "commit",
    Buffer.concat([Buffer.from(`${links}${peopleLines(people)}\n`), latin1(message)]),
  );
}

/**
 * Writes commits that name no time, so that equal content and people give equal ids, and gives those ids. No ref moves.
 * `settings` are options for git itself.
 */
export async function writeUndatedCommits(
  git: Git,
  people: People,
  commits: NewCommit[],
  settings: string[] = [],
): Promise<string[]> {
  const stream = commits.flatMap((commit, at) => [
    ...commitCommand(commit, at + 1, peopleLines(people)),
    latin1(`get-mark :${at + 1}\n`),
  ]);
  return (await git.text([...NO_HOOKS, ...settings, ...FAST_IMPORT], { input: Buffer.concat(stream) })).split("\n");
}

/** The same with no person either, so that their ids are equal on every machine. They are not fit to be pushed. */
export const writeAnonymousCommits = (git: Git, commits: NewCommit[]): Promise<string[]> =>
  writeUndatedCommits(git, NOBODY, commits);

/** A commit of the user's with no file and no parent, for a ref that says all by being there. */
export async function writeEmptyCommit(git: Git, message: string): Promise<string> {
  return (await writeUndatedCommits(git, await userOf(git), [{ message, parents: [], changes: [] }]))[0];
}

/**
 * A commit of the user's that is on disk and on no ref yet. It can be checked or pushed, and then the `fast-import`
 * that wrote it moves a ref to it. Always end it, with `moveRef` or `close`.
 */
export class PendingCommit {
  readonly id: string;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #ended: Promise<Omit<GitResult, "stdout">>;

  /** `blobs` are written too, for changes that name them by id. */
  static async write(git: Git, commit: NewCommit, blobs: Uint8Array[] = []): Promise<PendingCommit> {
    const stream = [
      ...blobs.flatMap((blob) => [latin1("blob\n"), importedData(blob)]),
      ...commitCommand(commit, 1, peopleLines(await userOf(git), Math.floor(Date.now() / 1000))),
      // Git answers in order, so the id comes only when the checkpoint has put the objects on disk.
      latin1("checkpoint\n\nget-mark :1\n"),
    ];
    const ofPack = blobs.length <= FEW_BLOBS ? ["-c", "pack.compression=0"] : [];
    const child = git.spawn([...LOOSE_UNCOMPRESSED, ...ofPack, ...FAST_IMPORT, "--depth=0"]);
    const ended = finished(child);
    const answered = new Promise<string>((resolve) => {
      let output = "";
      child.stdout.on("data", (chunk: Buffer) => {
        output += chunk.toString();
        if (output.endsWith("\n")) resolve(output.trim());
      });
    });
    child.stdin.write(Buffer.concat(stream));
    const outcome = await Promise.race([answered, ended]);
    if (typeof outcome !== "string") throw gitFailure(FAST_IMPORT, outcome.stderr);
    return new PendingCommit(outcome, child, ended);
  }

  private constructor(id: string, child: ChildProcessWithoutNullStreams, ended: Promise<Omit<GitResult, "stdout">>) {
    this.id = id;
    this.#child = child;
    this.#ended = ended;
  }

  /** False when git did not move it. Git refuses when the ref is at a commit that this one does not build on. */
  async moveRef(ref: string): Promise<boolean> {
    this.#child.stdin.write(`reset ${ref}\nfrom :1\n\n`);
    await this.close();
    return (await this.#ended).status === 0;
  }

  /** Does nothing after `moveRef`. */
  async close(): Promise<void> {
    if (!this.#child.stdin.writableEnded) this.#child.stdin.end();
    await this.#ended;
  }
}
