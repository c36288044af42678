// Names and hashes the files of a working tree. Paths are latin1, a character a byte, so that any file name survives.
import { Buffer } from "node:buffer";
import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { ifPresent } from "../files.ts";
import { type Git, gitFailure } from "./git.ts";

export const decoded = (path: string): string => Buffer.from(path, "latin1").toString();

/** Git takes any name on standard input when it is quoted with octal escapes. */
export function cQuoted(path: string): string {
  return `"${path.replace(/[^ !#-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"\n`;
}

/** As bytes only when the name is not UTF-8, since not every runtime takes a path so. */
export function onDisk(git: Pick<Git, "directory">, path: string): string | Buffer {
  const file = join(git.directory, decoded(path));
  return file.includes("\ufffd")
    ? Buffer.concat([Buffer.from(`${git.directory}/`), Buffer.from(path, "latin1")])
    : file;
}

export const statsOf = (git: Git, path: string): Stats | undefined => ifPresent(() => lstatSync(onDisk(git, path)));

/** A file may be gone for a moment while an editor saves it, and be back before anyone looks. */
const MOST_TRIES = 4;

/**
 * By path, the blob id of each file in the working tree. One that has vanished since it was listed, as temporary files
 * do, is left out. `settings` are git's own options, and `flags` the command's.
 */
export async function hashPaths(
  git: Git,
  paths: string[],
  settings: string[],
  flags: string[] = [],
): Promise<Map<string, string>> {
  const args = [...settings, "hash-object", ...flags, "--stdin-paths"];
  const oids = new Map<string, string>();
  for (let rest = paths, tries = 0; rest.length > 0;) {
    const { status, stdout, stderr } = await git.attempt(args, { input: rest.map(cQuoted).join("") });
    // Git answers for each path in turn, and stops at the first that it cannot read.
    const done = stdout.toString().split("\n").slice(0, -1);
    done.forEach((oid, at) => oids.set(rest[at], oid));
    if (status === 0) break;
    const present = rest.slice(done.length).filter((path) =>
      ifPresent(() => !lstatSync(onDisk(git, path)).isDirectory())
    );
    if (present.length === rest.length && ++tries === MOST_TRIES) throw gitFailure(args, stderr);
    rest = present;
  }
  return oids;
}

/** The same for carrying or taking code, which mixed line ends must not stop. */
export const hashFiles = (git: Git, paths: string[], ...flags: string[]): Promise<Map<string, string>> =>
  hashPaths(git, paths, ["-c", "core.safecrlf=false"], flags);
