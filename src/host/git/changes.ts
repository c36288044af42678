// Uncommitted work: the paths whose working-tree mode or blob differs from HEAD's, staged or not.
// Paths are held as latin1, a character a byte, so that any file name survives and sorts in byte order.
import { Buffer } from "node:buffer";
import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { ifPresent } from "../files.ts";
import type { Git } from "./git.ts";

interface Candidate {
  path: string;
  /** `<mode> <blob id>` at HEAD. */
  committed: string;
  /** The working tree's mode. Git reports none for a path that it does not track. */
  mode?: string;
}

const DELETED = "000000 -";
const decoded = (path: string): string => Buffer.from(path, "latin1").toString();
const entry = (mode: string, oid: string): string => mode === "000000" ? DELETED : `${mode} ${oid}`;

async function candidates(git: Git): Promise<Candidate[]> {
  const flags = ["--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];
  const found = new Map<string, Candidate>();
  for (const row of (await git.bytes(["status", ...flags])).toString("latin1").split("\0")) {
    const words = row.split(" ");
    const add = (from: number, committed?: string, mode?: string): void => {
      const path = words.slice(from).join(" ").replace(/\/$/, "");
      found.set(path, { path, committed: committed ?? found.get(path)?.committed ?? DELETED, mode });
    };
    if (words[0] === "1") add(8, entry(words[3], words[6]), words[5]);
    if (words[0] === "u") add(10, entry(words[4], words[8]), words[6]);
    if (words[0] === "?") add(1);
  }
  return [...found.values()].filter(({ path }) => !path.startsWith(".ai/local/"))
    .sort((a, b) => a.path < b.path ? -1 : 1);
}

/** Git takes any name on standard input when it is quoted with octal escapes. */
function cQuoted(path: string): string {
  return `"${path.replace(/[^ !#-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"\n`;
}

/** As bytes only when the name is not UTF-8, since not every runtime takes a path so. */
function onDisk(git: Git, path: string): string | Buffer {
  const file = join(git.directory, decoded(path));
  return file.includes("\ufffd")
    ? Buffer.concat([Buffer.from(`${git.directory}/`), Buffer.from(path, "latin1")])
    : file;
}

async function untrackedModes(git: Git): Promise<(path: string) => string> {
  const trustsModes = await git.optional(["config", "--type=bool", "core.fileMode"]) !== "false";
  return (path) => {
    const file = onDisk(git, path);
    const stats = ifPresent(() => lstatSync(file));
    // A name that is not UTF-8 cannot be examined through every runtime; git still hashes it.
    if (!stats) return typeof file === "string" ? "000000" : "100644";
    if (stats.isSymbolicLink()) return "120000";
    if (stats.isDirectory()) return "160000";
    return trustsModes && stats.mode & 0o100 ? "100755" : "100644";
  };
}

async function linkBlob(git: Git, path: string): Promise<string> {
  try {
    return await git.text(["hash-object", "--stdin"], { input: readlinkSync(onDisk(git, path), "buffer") });
  } catch {
    // Deno reads no target that is not UTF-8. Git names its blob in the header of a patch.
    const flags = ["--no-index", "--full-index", "--no-ext-diff", "--no-textconv", "--no-color"];
    const { stdout } = await git.attempt(["diff", ...flags, "--", "/dev/null", `./${decoded(path)}`]);
    return /^index 0+\.\.(\w+)/m.exec(stdout.toString())?.[1] ?? "-";
  }
}

async function specialEntry(git: Git, path: string, mode: string): Promise<string> {
  if (mode === "120000") return entry(mode, await linkBlob(git, path));
  const file = join(git.directory, decoded(path));
  const isNested = mode === "160000" && existsSync(join(file, ".git"));
  return entry(mode, isNested && await git.optional(["-C", file, "rev-parse", "-q", "--verify", "HEAD"]) || "-");
}

const PATHS_A_CALL = 100;

/** `core.autocrlf` leaves alone a file that is staged with CRLF. `hash-object` reads no index, so it cannot know. */
async function keepingLineEnds(git: Git, tracked: string[]): Promise<string[]> {
  const setting = tracked.length > 0 && await git.optional(["config", "--type=bool-or-str", "core.autocrlf"]);
  let listing = "";
  for (let at = 0; setting && setting !== "false" && at < tracked.length; at += PATHS_A_CALL) {
    const paths = tracked.slice(at, at + PATHS_A_CALL).map(decoded);
    listing += (await git.bytes(["--literal-pathspecs", "ls-files", "-z", "--eol", "--", ...paths])).toString("latin1");
  }
  return listing.split("\0").flatMap((row) => /^i\/(?:crlf|mixed) [^\t]*\t(.*)/s.exec(row)?.[1] ?? []);
}

async function blobIds(git: Git, files: Candidate[]): Promise<Map<string, string>> {
  const hashed = async (paths: string[], ...settings: string[]): Promise<[string, string][]> => {
    const input = paths.map(cQuoted).join("");
    const oids = input ? (await git.text([...settings, "hash-object", "--stdin-paths"], { input })).split("\n") : [];
    return paths.map((path, at) => [path, oids[at]]);
  };
  const [converted, kept] = await Promise.all([
    hashed(files.map(({ path }) => path)),
    keepingLineEnds(git, files.filter(({ mode }) => mode).map(({ path }) => path)),
  ]);
  return new Map([...converted, ...await hashed(kept, "-c", "core.autocrlf=false")]);
}

/** What git would commit for each path, through the user's filters and line-end rules, where that is not HEAD's. */
async function differing(git: Git, among: Candidate[]): Promise<{ path: string; present: string }[]> {
  const modeOf = among.some(({ mode }) => !mode) ? await untrackedModes(git) : undefined;
  const modes = among.map(({ path, mode }) => mode ?? modeOf!(path));
  const oids = await blobIds(git, among.filter((_, at) => modes[at].startsWith("100")));
  const changes = [];
  for (const [at, { path, committed }] of among.entries()) {
    const present = modes[at].startsWith("100")
      ? entry(modes[at], oids.get(path)!)
      : await specialEntry(git, path, modes[at]);
    if (present !== committed) changes.push({ path, present });
  }
  return changes;
}

/** The changed paths in byte order. A path that HEAD lacks is changed by being there, so it is not read. */
export async function changedPaths(git: Git): Promise<string[]> {
  const all = await candidates(git);
  const known = await differing(git, all.filter(({ committed }) => committed !== DELETED));
  const changed = new Set(known.map(({ path }) => path));
  return all.filter(({ path, committed, mode }) => committed === DELETED ? mode !== "000000" : changed.has(path))
    .map(({ path }) => decoded(path));
}

/** The changed paths, with a digest that is equal wherever git would commit the same work. None when clean. */
export async function fingerprintedChanges(git: Git): Promise<{ paths: string[]; fingerprint?: string }> {
  const changes = await differing(git, await candidates(git));
  if (changes.length === 0) return { paths: [] };
  const { h32 } = await import("../../core/crypto/digest.ts");
  const listing = changes.map(({ path, present }) => `${present} ${path}\0`).join("");
  return { paths: changes.map(({ path }) => decoded(path)), fingerprint: await h32(Buffer.from(listing, "latin1")) };
}
