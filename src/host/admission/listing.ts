// Lists the files of a store's tree, within limits that keep a hostile tree from filling memory.
import { Buffer } from "node:buffer";
import { Failure } from "../../core/failure.ts";
import { type Diagnostic, strayFile } from "../../core/record/diagnostic.ts";
import { isRecordPath } from "../../core/record/format.ts";
import { finished, type Git, gitFailure } from "../git/git.ts";
import type { TreeFile } from "./blobs.ts";

const MOST_FILES = 250_000;

/** Room for about 670,000 records' names. Nothing past it is read, so that no tree can fill memory. */
const MOST_LISTING_BYTES = 64 * 1024 * 1024;

/** Files of a later format do not count, or anyone could lock a store with a flood of them. */
async function isOverLimit(git: Git, files: TreeFile[]): Promise<boolean> {
  const named = files.filter(({ mode, path }) => mode.startsWith("100") && isRecordPath(path));
  const [{ readRuns }, { claimsLaterSchema }] = await Promise.all([
    import("./blobs.ts"),
    import("../../core/record/admission.ts"),
  ]);
  let counted = files.length - named.length;
  let unread = named.length;
  for await (const run of counted > MOST_FILES ? [] : readRuns(git, named)) {
    counted += run.filter((bytes) => !bytes || !claimsLaterSchema(bytes)).length;
    unread -= run.length;
    if (counted > MOST_FILES || counted + unread <= MOST_FILES) break;
  }
  return counted > MOST_FILES;
}

/** Every entry of a commit's tree that is no folder, in git's order. */
export async function listFiles(git: Git, commit: string): Promise<TreeFile[]> {
  // Folders are listed and counted too: a few nested trees can hold billions of them and no file.
  const args = ["ls-tree", "-r", "-t", "-z", "--full-tree", "--end-of-options", commit];
  const child = git.spawn(args);
  const files: TreeFile[] = [];
  let [folders, strays, bytes, rest, refused] = [0, 0, 0, "", false];
  child.stdout.on("data", (chunk: Buffer) => {
    if (refused) return;
    const rows = chunk.toString("latin1").split("\0");
    rows[0] = rest + rows[0];
    rest = rows.pop()!;
    for (const row of rows) {
      if (row.startsWith("040000")) folders++;
      else if (files.push(fileOf(row)) > MOST_FILES && !isRecordPath(files.at(-1)!.path)) strays++;
    }
    bytes += chunk.length;
    refused = strays > MOST_FILES || folders > MOST_FILES || bytes > MOST_LISTING_BYTES;
    if (refused) child.kill();
  });
  child.stdin.end();
  const { status, stderr } = await finished(child);
  if (refused || files.length > MOST_FILES && await isOverLimit(git, files)) {
    const message = "The store holds more than the 250,000 files that can be read. "
      + "Check that the ref is a continuity store, and move it back to a commit from before those files came.";
    throw new Failure("declined", "store_too_large", message);
  }
  if (status !== 0) throw gitFailure(args, stderr);
  return files;
}

/** `<mode> <type> <oid>\t<path>`. */
function fileOf(row: string): TreeFile {
  const tab = row.indexOf("\t");
  return { mode: row.slice(0, 6), oid: row.slice(row.indexOf(" ", 7) + 1, tab), path: row.slice(tab + 1) };
}

/** The first admission check. It refuses a file of `files` that is misnamed, not a regular file, or listed twice. */
export function strayFinder(files: TreeFile[]): (file: TreeFile) => Diagnostic | undefined {
  const repeated = repeatedPaths(files);
  return ({ mode, path }) => {
    if (!isRecordPath(path)) return strayFile(Buffer.from(path, "latin1").toString());
    if (mode !== "100644" && mode !== "100755") return strayFile(path, "is not a regular file");
    if (repeated.size > 0 && repeated.has(path)) return strayFile(path, "is not the only one of its name in the tree");
  };
}

function repeatedPaths(files: TreeFile[]): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  // A well-formed tree is in strict order, which is cheaper to see than hashing every name.
  if (files.every((file, at) => at === 0 || files[at - 1].path < file.path)) return repeated;
  for (const { path } of files) (seen.has(path) ? repeated : seen).add(path);
  return repeated;
}
