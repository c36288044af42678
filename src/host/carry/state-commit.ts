// A checkout's state as a commit in the shape of a stash, so that `git stash apply` can always bring it back. Its tree
// is the working tree, and its parents are HEAD and a commit of the index. Making it touches no index, file or ref.
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { shownPath } from "../../core/carry/limits.ts";
import { ABSENT, type Entry, isSubmodule } from "../../core/carry/take-files.ts";
import { Failure } from "../../core/failure.ts";
import { clip, oneLine } from "../../core/text.ts";
import { ifPresent } from "../files.ts";
import { type Git, ignoreGitFailure } from "../git/git.ts";
import { commitLinks, type GitObject } from "../git/reader.ts";
import type { Repository } from "../git/repository.ts";
import { type Change, treeChanges } from "../git/status.ts";
import { cQuoted, hashFiles, isUnreadable, onDisk, statsIfReadable, UNREADABLE } from "../git/working-files.ts";
import { emptyTree, importedData, latin1, objectId, writeAnonymousCommits } from "../git/writer.ts";

export interface WorkFile extends Change {
  mode: string;
  bytes: number;
}

/** The changes with the mode and size that each has on disk. */
export function measure(git: Git, changes: Change[], trustsModes: boolean): WorkFile[] {
  return changes.map((change) => {
    if (change.stored !== undefined) return { ...change, mode: change.mode!, bytes: 0 };
    const stats = change.mode === "000000" ? undefined : ifPresent(() => lstatSync(onDisk(git, change.path)));
    const seen = stats?.isSymbolicLink() ? "120000" : trustsModes && (stats?.mode ?? 0) & 0o100 ? "100755" : "100644";
    // A name that is not UTF-8 cannot be examined through every runtime; git still reads it.
    const isGone = stats
      ? !stats.isFile() && !stats.isSymbolicLink() && change.mode !== "160000"
      : !shownPath(change.path).includes("\ufffd");
    return { ...change, mode: isGone ? "000000" : change.mode ?? seen, bytes: stats?.isFile() ? stats.size : 0 };
  });
}

/** By path, the filter that git's attributes give it. */
export async function filtersOf(git: Git, paths: string[]): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const output = await git.bytes(["check-attr", "-z", "--stdin", "filter"], { input: latin1(`${paths.join("\0")}\0`) });
  const words = output.toString("latin1").split("\0");
  const filters = paths.map((path, at): [string, string] => [path, words[at * 3 + 2]]);
  return new Map(filters.filter(([, filter]) => !/^(unspecified|unset|set)$/.test(filter)));
}

async function ignoredAmong(git: Git, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  // With `./` before it, a name that begins with a colon is only a name.
  const input = latin1(paths.map((path) => `./${path}\0`).join(""));
  const { stdout } = await git.attempt(["check-ignore", "-z", "--stdin"], { input });
  const ignored = new Set(stdout.toString("latin1").split("\0"));
  return paths.filter((path) => ignored.has(`./${path}`));
}

/** A line of the state's commit message that says something about one path. */
const trailer = (label: string, path: string): string => `${label}: ${cQuoted(path)}`;

/**
 * A machine that takes this state undoes the earlier carried edits that the state lacks. So the state names each path
 * that it lacks for another reason: one that is excluded, one that is on disk and not among `files`, or one that
 * earlier states left out. `held` are the states that it goes on from. If the checkout `hasLeft` the branch, a file on
 * disk has gone along to another one, unless git ignores it.
 */
export async function leftOutTrailers(
  { git, head, objectFormat }: Repository,
  files: WorkFile[],
  excluded: string[],
  held: CodeState[],
  hasLeft: boolean,
): Promise<string[]> {
  const from = head ?? emptyTree(objectFormat);
  const came = await Promise.all(held.map(({ work }) => treeChanges(git.withAside(), from, work)));
  const edits = came.flatMap((changes) => [...changes]);
  const unreadable = edits.map(([path]) => path).filter((path) => isUnreadable(git, path));
  const added = edits
    .filter(([path, [committed]]) => committed === ABSENT && statsIfReadable(git, path)?.isDirectory() === false)
    .map(([path]) => path);
  const ignored = hasLeft ? await ignoredAmong(git, added) : added;
  const trailers = new Set([
    ...[...excluded, ...unreadable, ...ignored].map((path) => trailer("Left-out", path)),
    ...held.flatMap(({ leftOut }) => leftOut),
  ]);
  for (const { path } of files) trailers.delete(trailer("Left-out", path));
  return [...trailers].sort();
}

/** The `fast-import` commands for these entries. Deletions come first, since a folder may take the place of a file. */
export const treeEdits = (changed: [string, Entry][]): string[] => [
  ...changed.filter(([, entry]) => entry === ABSENT).map(([path]) => `D ${cQuoted(path)}`),
  ...changed.filter(([, entry]) => entry !== ABSENT).map(([path, entry]) => `M ${entry} ${cQuoted(path)}`),
];

/**
 * Gives the state's commit, the commit of its index, and the entries of its working tree. `leftOut` are lines from
 * `leftOutTrailers`.
 */
export async function commitState(
  git: Git,
  head: string | undefined,
  files: WorkFile[],
  leftOut: string[] = [],
): Promise<{ state: string; staging: string; entries: Map<string, Entry> }> {
  const regular = files.filter(({ mode }) => mode.startsWith("100")).map(({ path }) => path);
  // A filter may encrypt, so its files go as git would commit them. An LFS pointer would arrive without its content.
  const filtered = new Set(
    [...await filtersOf(git, regular)].filter(([, name]) => name !== "lfs").map(([path]) => path),
  );
  const stored = new Map(files.flatMap(({ path, stored }) => stored === undefined ? [] : [[path, stored]]));
  const toRead = regular.filter((path) => !stored.has(path));
  const blobs = new Map((await Promise.all([
    hashFiles(git, toRead.filter((path) => !filtered.has(path)), "-w", "--no-filters"),
    hashFiles(git, toRead.filter((path) => filtered.has(path)), "-w"),
  ])).flatMap((found) => [...found]));
  const [unread] = [...blobs].find(([, oid]) => oid === UNREADABLE) ?? [];
  if (unread !== undefined) {
    const message = `Could not read ${clip(oneLine(shownPath(unread)), 200)}. `
      + "Make it a readable file, then run the command again.";
    throw new Failure("internal", "unreadable", message);
  }
  const entries = new Map<string, Entry>(stored);
  const links = new Map<string, string>();
  for (const { path, mode, index } of files.filter(({ path }) => !stored.has(path))) {
    const target = mode === "120000" ? ifPresent(() => linkTarget(git, path)) : undefined;
    if (target !== undefined) links.set(path, target);
    else {
      entries.set(
        path,
        blobs.has(path) ? `${mode} ${blobs.get(path)}` : mode === "160000" && isSubmodule(index) ? index : ABSENT,
      );
    }
  }
  const base = head ? [head] : [];
  const trailers = [
    ...[...filtered].map((path) => trailer("Filtered", path)),
    ...leftOut,
  ];
  const staged = files.filter(({ head, index }) => head !== index);
  const [staging, state] = await writeAnonymousCommits(git, [
    { message: "The index\n", parents: base, changes: treeEdits(staged.map(({ path, index }) => [path, index])) },
    {
      message: `Unfinished work, carried by majordomus\n\n${trailers.join("")}`,
      parents: [...base, ":1"],
      changes: [
        ...treeEdits([...entries]),
        ...[...links].flatMap(([path, target]) => [`M 120000 inline ${cQuoted(path)}`, importedData(latin1(target))]),
      ],
    },
  ]);
  const objectFormat = state.length === 64 ? "sha256" : "sha1";
  for (const [path, target] of links) entries.set(path, `120000 ${objectId(objectFormat, "blob", latin1(target))}`);
  return { state, staging, entries };
}

/** Where the file system has no links, git keeps each as a file that holds its target. */
function linkTarget(git: Git, path: string): string {
  const file = onDisk(git, path);
  return (lstatSync(file).isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file)).toString("latin1");
}

export interface CodeState {
  /** Commits whose trees are the working tree and the index. */
  work: string;
  index: string;
  head?: string;
  /** The lines of its message that name the paths which it left out. */
  leftOut: string[];
  isFiltered(path: string): boolean;
  isLeftOut(path: string): boolean;
}

/** Git's gc does not know of a state in our own folder, and may have pruned the commit that it builds on. */
async function readAside(git: Git, state: string): Promise<GitObject | undefined> {
  const { objects } = git.withAside();
  const commit = await objects.read(state);
  const links = commitLinks(commit);
  const needed = links ? [links.tree, ...links.parents.map((parent) => `${parent}^{tree}`)] : [];
  return (await Promise.all(needed.map((name) => objects.describe(name)))).every(Boolean) ? commit : undefined;
}

/**
 * Undefined when this clone lacks the commit, or it has another shape. It may be in our own object folder, so ask about
 * it through `git.withAside()`, and call `bringIn` before anything is made from it.
 */
export async function readState(git: Git, state: string): Promise<CodeState | undefined> {
  const commit = await git.objects.read(`${state}^{commit}`) ?? await readAside(git, state).catch(ignoreGitFailure);
  const parents = commitLinks(commit)?.parents ?? [];
  if (parents.length < 1 || parents.length > 2) return undefined;
  const trailers = new Set(commit!.content!.toString("latin1").split("\n").map((row) => `${row}\n`));
  return {
    work: state,
    index: parents.at(-1)!,
    head: parents.at(-2),
    leftOut: [...trailers].filter((row) => row.startsWith("Left-out: ")),
    isFiltered: (path) => trailers.has(trailer("Filtered", path)),
    isLeftOut: (path) => trailers.has(trailer("Left-out", path)),
  };
}

/** The state of a checkout at `head`. Unless it `isClean`, it says nothing of any file that is not committed. */
export const stateAt = (head: string, isClean: boolean): CodeState => (
  { work: head, index: head, head, leftOut: [], isFiltered: () => false, isLeftOut: () => !isClean }
);
