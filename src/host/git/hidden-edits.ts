// Edits that `git status` does not show, because their files are marked assume-unchanged or skip-worktree.
import type { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ifPresent, listFolder } from "../files.ts";
import type { Repository } from "./repository.ts";
import { decoded, hashFiles, statsIfReadable } from "./working-files.ts";
import { gitDirectoryOf } from "./worktrees.ts";

const ASSUME_UNCHANGED = 0x8000;
const EXTENDED = 0x4000;

/** Whether any entry has one of the flags. gitformat-index(5) describes the bytes. Skip-worktree is an extended one. */
function hasFlaggedEntry(index: Buffer, idBytes: number): boolean {
  const [version, entries] = [index.readUInt32BE(4), index.readUInt32BE(8)];
  for (let entry = 0, start = 12; entry < entries; entry++) {
    let at = start + 40 + idBytes;
    if (index.readUInt16BE(at) & (ASSUME_UNCHANGED | EXTENDED)) return true;
    at += 2;
    // Version 4 puts a number of varying length before the path, and no padding after it.
    if (version === 4) { while (index[at++] & 0x80); }
    const end = index.indexOf(0, at);
    start = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
  }
  return false;
}

/** Few checkouts have such files, and reading the index saves all the others a process. */
function mayHideEdits({ top, objectFormat }: Repository): boolean {
  const folder = gitDirectoryOf(top);
  if (listFolder(folder).some((name) => name.startsWith("sharedindex."))) return true;
  const index = ifPresent(() => readFileSync(join(folder, "index")));
  return index !== undefined && hasFlaggedEntry(index, objectFormat === "sha256" ? 32 : 20);
}

/** Their paths. A marked file that is absent counts as no edit, since that is how a sparse checkout looks. */
export async function hiddenEdits(repository: Repository): Promise<string[]> {
  const { git } = repository;
  if (!mayHideEdits(repository)) return [];
  const listed = (await git.bytes(["ls-files", "-z", "-v", "--stage", "--sparse"])).toString("latin1");
  const marked = listed.split("\0").flatMap((row) => {
    const [, oid, path] = /^[Sa-z] 100\d+ (\w+) 0\t(.*)$/s.exec(row) ?? [];
    return path && statsIfReadable(git, path)?.isFile() ? { oid, path } : [];
  });
  const present = await hashFiles(git, marked.map(({ path }) => path));
  return marked.filter(({ oid, path }) => (present.get(path) ?? oid) !== oid).map(({ path }) => decoded(path));
}
