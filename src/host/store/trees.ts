// Reads the tree of a store's commit, and the files in it. An ordinary store goes through git's one reader. Any other
// is left to admission's streaming path, which holds the limits on a store and words what is wrong with it.
import { Buffer } from "node:buffer";
import type { Verdict } from "../../core/record/batch.ts";
import { BOUNDS } from "../../core/record/format.ts";
import type { TreeFile } from "../admission/blobs.ts";
import { type Git, ignoreGitFailure } from "../git/git.ts";
import { FOLDER_MODE, type GitObject, treeEntries, type TreeEntry } from "../git/reader.ts";
import { RecordTree } from "./record-tree.ts";

export const RECORDS_FOLDER = "records";

/** The names of at most 242,000 records, so a tree within this is within the limits on a store. */
const MOST_TREE_BYTES = 15 * 1024 * 1024;

/** Past this many files, a process that streams them is quicker than asking for each. */
const FEW_FILES = 200;

/** When the reader finds no tree, `rev-parse` is run for git's own reason. */
export async function treeOf(git: Git, commit: string): Promise<string> {
  const name = `${commit}^{tree}`;
  return (await git.objects.describe(name))?.oid ?? git.text(["rev-parse", name]);
}

const isRecordsFolder = ({ mode, name }: TreeEntry): boolean => name === RECORDS_FOLDER && mode === FOLDER_MODE;

/** Whether a commit's tree holds anything that a store's would not. False too when this clone lacks the tree. */
export async function holdsOtherFiles(git: Git, commit: string): Promise<boolean> {
  const root = treeEntries(await git.objects.read(`${commit}^{tree}`).catch(ignoreGitFailure));
  return root !== undefined && !root.every(isRecordsFolder);
}

/**
 * The folder of an ordinary store, which is one folder within the limits with each record once. Else undefined. It is
 * checked faster with a `sound` one that is much like it.
 */
export function ordinaryTree(git: Git, tree: string, sound?: RecordTree): Promise<RecordTree | undefined> {
  const read = (oid: string): Promise<GitObject | undefined> =>
    git.objects.read(oid, MOST_TREE_BYTES).catch(ignoreGitFailure);
  return git.once(`files of ${tree}`, async () => {
    const root = treeEntries(await read(tree));
    if (!root || root.length > 1 || !root.every(isRecordsFolder)) return undefined;
    const text = root.length === 0
      ? ""
      : await read(root[0].oid).then((folder) =>
        folder?.type === "tree" ? folder.content?.toString("latin1") : undefined
      );
    return text === undefined ? undefined : RecordTree.of(text, tree.length / 2, sound);
  });
}

/** Undefined unless the files are few, and each is readable and within the size bound. */
async function readFew(git: Git, files: TreeFile[]): Promise<Uint8Array[] | undefined> {
  if (files.length > FEW_FILES) return undefined;
  const blobs = await Promise.all(files.map(({ oid }) => git.objects.read(oid, BOUNDS.file).catch(ignoreGitFailure)));
  const contents = blobs.flatMap((blob) => blob?.content ? [blob.content] : []);
  return contents.length === files.length ? contents : undefined;
}

/** The content of each file in order, several at a time. It is undefined for a file over the size bound. */
export async function* readStoreFiles(git: Git, files: TreeFile[]): AsyncIterable<(Uint8Array | undefined)[]> {
  const few = await readFew(git, files);
  if (few) yield few;
  else yield* (await import("../admission/blobs.ts")).readRuns(git, files);
}

/** Undefined for a file over the size bound. */
export async function readStoreFile(git: Git, file: TreeFile): Promise<Uint8Array | undefined> {
  for await (const [content] of readStoreFiles(git, [file])) if (content) return content;
  return undefined;
}

/** The verdict of admission on each file. None of them may be a stray. */
export async function judgeFiles(
  git: Git,
  files: TreeFile[],
  identity: string,
  progress: (done: number, total: number) => void,
): Promise<Verdict<"summary">[]> {
  const few = await readFew(git, files);
  if (few) return judgeContents(files.map(({ path }, at) => ({ path, bytes: few[at] })), identity);
  const { admitFiles } = await import("../admission/bulk.ts");
  return (await admitFiles(git, files, { repository: identity, detail: "summary", progress })).verdicts;
}

/** The same for a few files that are at hand. */
export async function judgeContents(
  files: { path: string; bytes: Uint8Array }[],
  identity: string,
): Promise<Verdict<"summary">[]> {
  let end = 0;
  const contents = files.map(({ bytes }) => bytes);
  const spans = Uint32Array.from(contents.flatMap(({ length }) => [end, end += length]));
  const batch = {
    paths: files.map(({ path }) => path),
    bytes: new Uint8Array(Buffer.concat(contents)),
    spans,
    upcoming: 0,
  };
  const { BatchAdmitter } = await import("../../core/record/batch.ts");
  const admitter = await BatchAdmitter.open({ repository: identity, detail: "summary" });
  try {
    return await admitter.admit(batch) as Verdict<"summary">[];
  } finally {
    admitter.close();
  }
}
