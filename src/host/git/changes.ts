// Uncommitted work: the paths whose working-tree mode or blob differs from HEAD's, staged or not.
// Paths are held as latin1, a character a byte, so that any file name survives and sorts in byte order.
import { Buffer } from "node:buffer";
import { existsSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { CODE_LIMITS } from "../../core/carry/limits.ts";
import { ABSENT } from "../../core/carry/take-files.ts";
import { shortDigest } from "../digest.ts";
import { configOf } from "./config.ts";
import type { Git } from "./git.ts";
import { type LargeFile, type LargeFiles, STREAMING } from "./large-files.ts";
import { autocrlfOf, stagedWithCrlf } from "./line-ends.ts";
import { type Change, readStatus, readStatusSkippingLarge, type Submodules, type WorkingStatus } from "./status.ts";
import { decoded, hashPaths, isUnreadable, onDisk, statsIfReadable } from "./working-files.ts";

interface Candidate {
  path: string;
  /** `<mode> <blob id>` at HEAD. */
  committed: string;
  /** The working tree's mode. Git reports none for a path that it does not track. */
  mode?: string;
  /** Its blob in the index. */
  staged?: string;
  /** Only a large file has these. */
  stamp?: string;
  oid?: string;
}

const DELETED = "000000 -";
const entry = (mode: string, oid: string): string => mode === "000000" ? DELETED : `${mode} ${oid}`;

interface Listed {
  changes: Change[];
  /** The large files that count as changed without having been read. */
  skipped: LargeFile[];
  untouched: LargeFile[];
}

async function list(git: Git, large?: LargeFiles): Promise<Listed> {
  const untouched = large?.untouched() ?? [];
  return { ...await readStatusSkippingLarge(git, untouched.filter(({ mode }) => mode), large), untouched };
}

function candidates({ changes, skipped, untouched }: Listed, large?: LargeFiles): Candidate[] {
  const found = new Map<string, Candidate>(skipped.map((file) => [file.path, file]));
  for (const { path, head, index, mode, stored } of changes) {
    const known = untouched.find((file) => file.path === path);
    found.set(path, {
      path,
      committed: head === ABSENT ? DELETED : head,
      mode,
      staged: mode && !stored && index !== ABSENT ? index.split(" ")[1] : undefined,
      stamp: known?.stamp ?? (mode && large?.stampOf(path)),
      oid: stored?.split(" ")[1] ?? known?.oid,
    });
  }
  return [...found.values()].filter(({ path }) => !path.startsWith(".ai/local/"))
    .sort((a, b) => a.path < b.path ? -1 : 1);
}

async function untrackedModes(git: Git): Promise<(path: string) => string> {
  const trustsModes = (await configOf(git)).isOn("core.filemode", true);
  return (path) => {
    const stats = statsIfReadable(git, path);
    // A name that is not UTF-8 cannot be examined through every runtime; git still hashes it.
    if (!stats) return typeof onDisk(git, path) === "string" && !isUnreadable(git, path) ? "000000" : "100644";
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

/** The files that `core.autocrlf` leaves alone. */
async function keepingLineEnds(git: Git, files: Candidate[]): Promise<string[]> {
  const tracked = files.flatMap(({ path, staged, stamp }) => !stamp && staged ? { path, staged } : []);
  return tracked.length > 0 && autocrlfOf(await configOf(git)) ? stagedWithCrlf(git, tracked) : [];
}

async function blobIds(git: Git, files: Candidate[]): Promise<Map<string, string>> {
  const [converted, kept] = await Promise.all([
    hashPaths(git, files.filter(({ oid }) => !oid).map(({ path }) => path), STREAMING),
    keepingLineEnds(git, files),
  ]);
  const known = files.flatMap(({ path, oid }): [string, string][] => oid ? [[path, oid]] : []);
  return new Map([...known, ...converted, ...await hashPaths(git, kept, [...STREAMING, "-c", "core.autocrlf=false"])]);
}

/** What git would commit for each path, through the user's filters and line-end rules, where that is not HEAD's. */
async function differing(git: Git, among: Candidate[]): Promise<{ path: string; present: string }[]> {
  const modeOf = among.some(({ mode }) => !mode) ? await untrackedModes(git) : undefined;
  const modes = among.map(({ path, mode }) => mode ?? modeOf!(path));
  const oids = await blobIds(git, among.filter((_, at) => modes[at].startsWith("100")));
  const changes = [];
  for (const [at, { path, committed, oid }] of among.entries()) {
    const present = modes[at].startsWith("100")
      ? entry(oids.has(path) ? modes[at] : "000000", oids.get(path)!)
      : oid && modes[at] === "120000"
      ? entry(modes[at], oid)
      : await specialEntry(git, path, modes[at]);
    if (present !== committed) changes.push({ path, present });
  }
  return changes;
}

export interface Fingerprinted {
  paths: string[];
  fingerprint?: string;
}

const largeAmong = (all: Candidate[]): LargeFile[] => all.filter((file): file is LargeFile => file.stamp !== undefined);

function asChange({ path, committed, mode }: LargeFile): Change {
  const head = committed === DELETED ? ABSENT : committed;
  return { path, head, index: head, mode };
}

/** The uncommitted work at one moment. It runs `git status` once, however often it is asked. */
export class WorkingChanges {
  readonly #git: Git;
  readonly #large?: LargeFiles;
  #fixed?: WorkingStatus;
  #listed?: Promise<Listed>;
  #paths?: Promise<string[]>;
  #fingerprinted?: Promise<Fingerprinted>;
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(git: Git, large?: LargeFiles) {
    this.#git = git;
    this.#large = large;
  }

  /** Those of a checkout at `head` with just these changes, whatever else the working tree holds. */
  static fixed(git: Git, head: string | undefined, changes: Change[]): WorkingChanges {
    const fixed = new WorkingChanges(git);
    fixed.#fixed = { head, changes, unreadable: [], unreadRules: [] };
    fixed.#listed = Promise.resolve({ changes, skipped: [], untouched: [] });
    return fixed;
  }

  /**
   * Unlike the other answers, this one is read again each time. Git would read all of a tracked file whose edit kept its
   * size, so one that is known to be changed, and is too large to be carried, is taken as it was.
   */
  async statusNow(submodules: Submodules): Promise<WorkingStatus> {
    if (this.#fixed) return this.#fixed;
    const huge = (this.#large?.untouched() ?? []).filter(({ path, mode, isGuess }) =>
      mode && !isGuess && (statsIfReadable(this.#git, path)?.size ?? 0) > CODE_LIMITS.bytes
    );
    const status = await readStatus(this.#git, submodules, huge);
    return { ...status, changes: [...status.changes, ...huge.map(asChange)] };
  }

  #list(): Promise<Listed> {
    return this.#listed ??= list(this.#git, this.#large);
  }

  /** As `git status` has them, which includes a change that is only in the index. */
  async inStatus(): Promise<Change[]> {
    const { changes, skipped } = await this.#list();
    return [...changes, ...skipped.map(asChange)];
  }

  /** For any other question whose answer holds for as long as these changes do. */
  once<T>(question: string, ask: () => Promise<T>): Promise<T> {
    if (!this.#answers.has(question)) this.#answers.set(question, ask());
    return this.#answers.get(question) as Promise<T>;
  }

  /** In byte order. */
  paths(): Promise<string[]> {
    return this.#paths ??= this.#fingerprinted?.then(({ paths }) => paths) ?? this.#findPaths();
  }

  /** The paths, with a digest that is equal wherever git would commit the same work. There is none when clean. */
  fingerprinted(): Promise<Fingerprinted> {
    return this.#fingerprinted ??= this.#fingerprint();
  }

  /** A path that HEAD lacks is changed by being there, and git's word is taken for a large file, so neither is read. */
  async #findPaths(): Promise<string[]> {
    const all = candidates(await this.#list(), this.#large);
    this.#large?.remember(largeAmong(all));
    const needsReading = ({ committed, stamp, oid }: Candidate): boolean => committed !== DELETED && !(stamp && !oid);
    const changed = new Set((await differing(this.#git, all.filter(needsReading))).map(({ path }) => path));
    return all.filter((file) => needsReading(file) ? changed.has(file.path) : file.mode !== "000000").map(({ path }) =>
      decoded(path)
    );
  }

  async #fingerprint(): Promise<Fingerprinted> {
    const listed = candidates(await this.#list(), this.#large);
    const all = listed.map((file) => ({ ...file, stamp: file.stamp ?? this.#large?.stampOf(file.path) }));
    const changes = await differing(this.#git, all);
    const entryOf = ({ path, committed }: LargeFile): string =>
      changes.find((change) => change.path === path)?.present ?? committed;
    this.#large?.remember(largeAmong(all).map((file) => ({ ...file, oid: entryOf(file).split(" ")[1] })));
    if (changes.length === 0) return { paths: [] };
    const listing = changes.map(({ path, present }) => `${present} ${path}\0`).join("");
    return {
      paths: changes.map(({ path }) => decoded(path)),
      fingerprint: shortDigest(Buffer.from(listing, "latin1")),
    };
  }
}
