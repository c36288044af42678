// Reads and writes many git objects with one process.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import type { Git } from "../git/git.ts";
import { hashPaths } from "../git/working-files.ts";

export const latin1 = (text: string): Buffer => Buffer.from(text, "latin1");

export function objectId(objectFormat: string, type: string, content: Uint8Array): string {
  return createHash(objectFormat).update(`${type} ${content.length}\0`).update(content).digest("hex");
}

/** Each object's type and size. The type is `missing` for one that this clone lacks. */
export async function describeObjects(git: Git, names: string[]): Promise<{ type: string; bytes: number }[]> {
  if (names.length === 0) return [];
  const rows = await git.text(["cat-file", "--batch-check=%(objectsize) %(objecttype)"], {
    input: `${names.join("\n")}\n`,
  });
  return rows.split("\n").map((row) => ({ type: row.split(" ").at(-1)!, bytes: Number(row.split(" ")[0]) }));
}

/** Mixed line ends must not stop code from being carried or taken. */
export const hashFiles = (git: Git, paths: string[], ...flags: string[]): Promise<Map<string, string>> =>
  hashPaths(git, paths, ["-c", "core.safecrlf=false"], flags);

/** One commit of a `fast-import` stream. It names no person and no time, so equal content gives an equal id. */
export function importedCommit(mark: number, message: string, parents: string[], edits: string[]): string {
  const links = parents.map((parent, at) => `${at === 0 ? "from" : "merge"} ${parent}\n`);
  const opening =
    `reset ${SCRATCH}\ncommit ${SCRATCH}\nmark :${mark}\ncommitter majordomus <majordomus@invalid> 0 +0000\n`;
  return `${opening}data ${message.length}\n${message}\n${links.join("")}${edits.join("")}\nget-mark :${mark}\n`;
}

/** `fast-import` wants a ref for each commit. Reset at the end, it is never written. */
const SCRATCH = "refs/majordomus/scratch";
export const IMPORT_END = `reset ${SCRATCH}\n`;
