// A checkout's state as a commit in the shape of a stash, so that `git stash apply` can always bring it back. Its tree
// is the working tree, and its parents are HEAD and a commit of the index. Making it touches no index, file or ref.
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { shownPath } from "../../core/carry/paths.ts";
import { ABSENT, type Entry, isSubmodule } from "../../core/carry/take-files.ts";
import { ifPresent } from "../files.ts";
import type { Git } from "../git/git.ts";
import { readObjects } from "../git/read-objects.ts";
import { cQuoted, onDisk } from "../git/working-files.ts";
import { NO_HOOKS } from "../store/code-refs.ts";
import { FLUSHED } from "../store/refs.ts";
import { hashFiles, IMPORT_END, importedCommit, latin1 } from "./objects.ts";
import { type Change, treeChanges } from "./status.ts";

export interface WorkFile extends Change {
  mode: string;
  bytes: number;
}

/** The changes with the mode and size that each has on disk. */
export function measure(git: Git, changes: Change[], trustsModes: boolean): WorkFile[] {
  return changes.map((change) => {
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

const noted = (label: string, path: string): string => `${label}: ${cQuoted(path)}`;

/**
 * The machine that gets this state drops those of its carried edits that the state lacks. So the state names what it
 * lacks for another reason: an excluded path, a file that is ignored here, and what the states before it left out.
 */
async function leftOutNotes(
  git: Git,
  head: string | undefined,
  files: WorkFile[],
  excluded: string[],
  held: CodeState[],
): Promise<string[]> {
  const came = head ? await Promise.all(held.map(({ work }) => treeChanges(git, head, work))) : [];
  const ignored = came.flatMap((changes) => [...changes])
    .filter(([path, [committed]]) =>
      committed === ABSENT && ifPresent(() => lstatSync(onDisk(git, path)))?.isDirectory() === false
    )
    .map(([path]) => path);
  const notes = new Set([
    ...[...excluded, ...ignored].map((path) => noted("Left-out", path)),
    ...held.flatMap(({ leftOut }) => leftOut),
  ]);
  for (const { path } of files) notes.delete(noted("Left-out", path));
  return [...notes].sort();
}

/** `held` are the states that it goes on from. `leftOut` are changed paths that the state leaves as HEAD has them. Gives the commit, and its working tree's entries. */
export async function commitState(
  git: Git,
  head: string | undefined,
  files: WorkFile[],
  leftOut: string[],
  held: CodeState[],
): Promise<{ state: string; staging: string; entries: Map<string, Entry> }> {
  const regular = files.filter(({ mode }) => mode.startsWith("100")).map(({ path }) => path);
  // A filter may encrypt, so its files go as git would commit them. An LFS pointer would arrive without its content.
  const filtered = new Set(
    [...await filtersOf(git, regular)].filter(([, name]) => name !== "lfs").map(([path]) => path),
  );
  const blobs = new Map((await Promise.all([
    hashFiles(git, regular.filter((path) => !filtered.has(path)), "-w", "--no-filters"),
    hashFiles(git, [...filtered], "-w"),
  ])).flatMap((found) => [...found]));
  const entries = new Map<string, Entry>();
  const links = new Map<string, string>();
  for (const { path, mode, index } of files) {
    const target = mode === "120000" ? ifPresent(() => linkTarget(git, path)) : undefined;
    if (target !== undefined) links.set(path, target);
    else {
      entries.set(
        path,
        blobs.has(path) ? `${mode} ${blobs.get(path)}` : mode === "160000" && isSubmodule(index) ? index : ABSENT,
      );
    }
  }
  // Deletions come first, since a folder may have taken the place of a file.
  const edits = (changed: [string, Entry][]): string[] => [
    ...changed.filter(([, entry]) => entry === ABSENT).map(([path]) => `D ${cQuoted(path)}`),
    ...changed.filter(([, entry]) => entry !== ABSENT).map(([path, entry]) => `M ${entry} ${cQuoted(path)}`),
  ];
  const base = head ? [head] : [];
  const notes = [
    ...[...filtered].map((path) => noted("Filtered", path)),
    ...await leftOutNotes(git, head, files, leftOut, held),
  ];
  const stream = [
    importedCommit(
      1,
      "The index\n",
      base,
      edits(files.filter(({ head, index }) => head !== index).map(({ path, index }) => [path, index])),
    ),
    importedCommit(
      2,
      `Unfinished work, carried by majordomus\n\n${notes.join("")}`,
      [...base, ":1"],
      [
        ...edits([...entries]),
        ...[...links].map(([path, target]) => `M 120000 inline ${cQuoted(path)}data ${target.length}\n${target}\n`),
      ],
    ),
    IMPORT_END,
  ];
  const output = await git.text([...NO_HOOKS, ...FLUSHED, "fast-import", "--quiet"], {
    input: latin1(stream.join("")),
  });
  const [staging, state] = output.split("\n");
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

/** Undefined when this clone lacks the commit, or it has another shape. */
export async function readState(git: Git, state: string): Promise<CodeState | undefined> {
  const [commit] = await readObjects(git, [`${state}^{commit}`]);
  const rows = commit?.toString("latin1").split("\n") ?? [];
  const parents = rows.slice(0, rows.indexOf("")).flatMap((row) => /^parent (\w+)$/.exec(row)?.[1] ?? []);
  if (parents.length < 1 || parents.length > 2) return undefined;
  const notes = new Set(rows.map((row) => `${row}\n`));
  return {
    work: state,
    index: parents.at(-1)!,
    head: parents.at(-2),
    leftOut: [...notes].filter((row) => row.startsWith("Left-out: ")),
    isFiltered: (path) => notes.has(noted("Filtered", path)),
    isLeftOut: (path) => notes.has(noted("Left-out", path)),
  };
}

/** The state of a checkout that has no change at `head`. */
export const cleanState = (head: string): CodeState => (
  { work: head, index: head, head, leftOut: [], isFiltered: () => false, isLeftOut: () => false }
);
