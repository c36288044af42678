// What a repository or a checkout holds at one moment. It is read from git's files, because a process for each question
// would take most of a story's time.
import { Buffer } from "node:buffer";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { union, wordsIn } from "./words.ts";

const textOf = (...path) => existsSync(join(...path)) ? readFileSync(join(...path), "latin1") : "";

const pathsUnder = (top, folder, isSkipped) =>
  readdirSync(join(top, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (isSkipped(path)) return [];
    return entry.isDirectory() ? pathsUnder(top, path, isSkipped) : [path];
  }).sort();

/** By full name, the commit of each ref that is not symbolic. */
export function readRefs(gitDir) {
  const packed = [...textOf(gitDir, "packed-refs").matchAll(/^(\w+) (\S+)$/gm)].map(([, id, name]) => [name, id]);
  const loose = pathsUnder(gitDir, "refs", (path) => path.endsWith(".lock"))
    .map((name) => [name, textOf(gitDir, name).trim()]);
  return new Map([...packed, ...loose].filter(([, id]) => /^\w{40}$/.test(id)));
}

/** The refs that start with `prefix`, by the rest of their names. */
export const refsUnder = (refs, prefix) =>
  new Map([...refs].filter(([name]) => name.startsWith(prefix)).map(([name, id]) => [name.slice(prefix.length), id]));

export const readStashes = (gitDir) => textOf(gitDir, "logs/refs/stash").match(/(?<=^\w{40} )\w{40}/gm) ?? [];

/** The entries of an index of version 2, as gitformat-index(5) lays them out. */
function readIndex(gitDir) {
  const bytes = Buffer.from(textOf(gitDir, "index"), "latin1");
  const entries = [];
  for (let at = 12; entries.length < bytes.readUInt32BE(8);) {
    const flags = bytes.readUInt16BE(at + 60);
    const length = 62 + (flags & 0xfff);
    const [blob, path] = [bytes.toString("hex", at + 40, at + 60), bytes.toString("latin1", at + 62, at + length)];
    entries.push({ path, blob, isUnmerged: (flags & 0x3000) !== 0 });
    at += length + 8 - length % 8;
  }
  return entries;
}

const isIgnored = (path) => /^(\.git|\.ai\/local|\.claude|\.mcp\.json)$/.test(path);

/** A checkout of the commit with no edits. */
export const cleanCheckout = (branch, head, objects) => ({
  branch,
  head,
  files: new Map(objects.files(head).map(([path, blob]) => [path, objects.text(blob)])),
  staged: new Map(objects.files(head)),
  changed: [],
  words: objects.wordsOfHistory(head),
});

/** The paths at which two checkouts have another file or another entry in the index. */
export const differingPaths = (one, other) =>
  [...union(...[one, other].flatMap(({ files, staged }) => [files.keys(), staged.keys()]))].filter((path) =>
    one.files.get(path) !== other.files.get(path) || one.staged.get(path) !== other.staged.get(path)
  );

export const haveSameCode = (one, other) => one.head === other.head && differingPaths(one, other).length === 0;

export function readCheckout({ dir, gitDir }, refs, objects) {
  const pointer = textOf(gitDir, "HEAD").trim();
  const branch = /^ref: refs\/heads\/(.*)/.exec(pointer)?.[1];
  const head = branch ? refs.get(`refs/heads/${branch}`) : pointer;
  const files = new Map(pathsUnder(dir, "", isIgnored).map((path) => [path, textOf(dir, path)]));
  const index = readIndex(gitDir);
  const committed = new Map(objects.files(head));
  const staged = new Map(index.map(({ path, blob }) => [path, blob]));
  const isChanged = (path) =>
    staged.get(path) !== committed.get(path)
    || files.get(path) !== (committed.has(path) ? objects.text(committed.get(path)) : undefined);
  const stopped = { merge: "MERGE_HEAD", rebase: "rebase-merge" };
  return {
    branch,
    head,
    files,
    staged,
    changed: [...union(files.keys(), staged.keys(), committed.keys())].filter(isChanged),
    /** The git command that has stopped half way, if any. */
    stopped: Object.keys(stopped).find((command) => existsSync(join(gitDir, stopped[command]))),
    hasConflicts: index.some(({ isUnmerged }) => isUnmerged),
    /** In the files, the index and the history. */
    words: union(
      wordsIn([...files].flat().join("\n")),
      ...index.map(({ blob }) => objects.wordsOfBlob(blob)),
      objects.wordsOfHistory(head),
    ),
  };
}
