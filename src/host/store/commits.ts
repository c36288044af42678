// Writes a store's commits, and packs them when they pile up.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { TreeFile } from "../admission/blobs.ts";
import { FLUSHED, type Git, ignoreGitFailure } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { cQuoted } from "../git/working-files.ts";
import { latin1, objectId, PendingCommit } from "../git/writer.ts";
import { ordinaryTree, RECORDS_FOLDER, treeOf } from "./trees.ts";

/** A file that git does not hold yet. */
export interface NewFile {
  path: string;
  bytes: Uint8Array;
}

export interface StoreEdit {
  /** Files under `records/`. Each replaces whatever has its name. */
  put: (TreeFile | NewFile)[];
  /** Paths under `records/`. */
  remove: string[];
}

/** `fast-import` searches the whole folder for each path, which would take minutes in a large store's first sync. */
const MOST_SINGLE_CHANGES = 1000;

type Blob = Pick<TreeFile, "path" | "oid">;

/** The rows of `git ls-tree`, which `git mktree` takes back: `<mode> <type> <oid>\t<name>`. */
async function treeRows(git: Git, tree: string | undefined): Promise<string[]> {
  const listed = tree ? (await git.bytes(["ls-tree", "-z", "--full-tree", tree])).toString("latin1") : "";
  // Only a malformed tree has a slash in a name, and git would refuse to write it again.
  return listed.split("\0").filter((row) => row !== "" && !row.includes("/"));
}

const nameIn = (row: string): string => row.slice(row.indexOf("\t") + 1);

/** The new blobs are written afterwards, with the commit, so git is told that objects may be missing. */
function makeTree(git: Git, rows: string[]): Promise<string> {
  return git.text([...FLUSHED, "mktree", "-z", "--missing"], { input: latin1(rows.map((row) => `${row}\0`).join("")) });
}

/** The tree of `base` with the edit made. Unlike `fast-import`, it replaces every entry of a name that is repeated. */
async function rewriteTree(git: Git, base: string | undefined, put: Blob[], remove: string[]): Promise<string> {
  const nameOf = (path: string): string => path.slice(RECORDS_FOLDER.length + 1);
  const root = await treeRows(git, base);
  const folder = root.find((row) => row.startsWith("040000") && nameIn(row) === RECORDS_FOLDER)?.split(/[ \t]/)[2];
  const replaced = new Set([...remove, ...put.map(({ path }) => path)].map(nameOf));
  const records = (await treeRows(git, folder)).filter((row) => !replaced.has(nameIn(row)))
    .concat(put.map(({ path, oid }) => `100644 blob ${oid}\t${nameOf(path)}`));
  const rows = root.filter((row) => nameIn(row) !== RECORDS_FOLDER);
  if (records.length > 0) rows.push(`040000 tree ${await makeTree(git, records)}\t${RECORDS_FOLDER}`);
  return makeTree(git, rows);
}

/** The `fast-import` commands that make the edit. */
async function changesFor(git: Git, base: string | undefined, put: Blob[], remove: string[]): Promise<string[]> {
  const isSmall = put.length + remove.length <= MOST_SINGLE_CHANGES;
  if (isSmall && (!base || await ordinaryTree(git, await treeOf(git, base)))) {
    return [
      ...remove.map((path) => `D ${cQuoted(path)}`),
      ...put.map(({ path, oid }) => `M 100644 ${oid} ${cQuoted(path)}`),
    ];
  }
  // The empty path is the root.
  return [`M 040000 ${await rewriteTree(git, base, put, remove)} ""\n`];
}

/**
 * Writes a commit whose only parent is `base`, and whose tree is that of `base` with the edit made. No ref names it
 * unless `use` moves one to it.
 */
export async function withEditCommit<T>(
  { git, objectFormat }: Repository,
  base: string | undefined,
  { put, remove }: StoreEdit,
  use: (commit: PendingCommit) => Promise<T>,
): Promise<T> {
  const blobs = put.map((file) =>
    "bytes" in file ? { path: file.path, oid: objectId(objectFormat, "blob", file.bytes) } : file
  );
  const commit = await PendingCommit.write(git, {
    message: `continuity: ${put.length} added, ${remove.length} withdrawn\n`,
    parents: base ? [base] : [],
    changes: await changesFor(git, base, blobs, remove),
  }, put.flatMap((file) => "bytes" in file ? [file.bytes] : []));
  try {
    return await use(commit);
  } finally {
    await commit.close();
  }
}

const MOST_LOOSE_COMMITS = 16;

/**
 * Each commit writes the store's whole flat tree again, and packing shrinks all but one of those to a few bytes. So
 * this packs the loose objects that `tip` reaches, once it ends a long run of loose commits. A failure costs only disk
 * space.
 */
export async function packIfDue({ git, commonDirectory }: Repository, tip: string): Promise<void> {
  const objects = join(commonDirectory, "objects");
  const old = (await git.objects.describe(`${tip}~${MOST_LOOSE_COMMITS - 1}`).catch(ignoreGitFailure))?.oid;
  if (!old || !existsSync(join(objects, old.slice(0, 2), old.slice(2)))) return;
  const flags = ["--revs", "--unpacked", "--incremental", "--non-empty", "--delta-base-offset", "--missing=allow-any"];
  await git.attempt(["pack-objects", "-q", ...flags, join(objects, "pack", "pack")], { input: `${tip}\n` });
  await git.attempt(["prune-packed", "-q"]);
}
