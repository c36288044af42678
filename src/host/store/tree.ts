// Writes a store's commits with plumbing alone: no branch, index or working tree is involved.
// Trees are edited as bytes (held as latin1), which keeps any entry as it was and costs no lookup for each.
import { Buffer } from "node:buffer";
import type { TreeFile } from "../admission/blobs.ts";
import type { Repository } from "../git/repository.ts";
import { editedTreeOnce, noteCommit, treeOf } from "./commits.ts";
import { FLUSHED } from "./refs.ts";

export interface StoreEdit {
  /** Files under `records/`. Each replaces whatever has its name. */
  put: TreeFile[];
  /** Paths under `records/`. */
  remove: string[];
}

interface Entry {
  mode: string;
  name: string;
  /** The object id, a character a byte. */
  rawId: string;
}

const FOLDER = "40000";
const RECORDS = "records";

const raw = (oid: string): string => Buffer.from(oid, "hex").toString("latin1");
const nameOf = (path: string): string => path.slice(RECORDS.length + 1);

async function readTree({ git, objectFormat }: Repository, treeish: string | undefined): Promise<Entry[]> {
  const tree = treeish ? (await git.bytes(["cat-file", "tree", treeish])).toString("latin1") : "";
  const idBytes = objectFormat === "sha256" ? 32 : 20;
  const entries: Entry[] = [];
  for (let at = 0; at < tree.length;) {
    const space = tree.indexOf(" ", at);
    const id = tree.indexOf("\0", space) + 1;
    entries.push({
      mode: tree.slice(at, space),
      name: tree.slice(space + 1, id - 1),
      rawId: tree.slice(id, at = id + idBytes),
    });
  }
  return entries;
}

/** Git sorts a folder as if its name ended in a slash. */
const sortKey = ({ mode, name }: Entry): string => mode === FOLDER ? `${name}/` : name;

function writeTree({ git }: Repository, entries: Entry[]): Promise<string> {
  const tree = entries.sort((a, b) => sortKey(a) < sortKey(b) ? -1 : 1)
    .map(({ mode, name, rawId }) => `${mode} ${name}\0${rawId}`).join("");
  const input = Buffer.from(tree, "latin1");
  return git.text([...FLUSHED, "hash-object", "-t", "tree", "-w", "--literally", "--stdin"], { input });
}

/** For a clone where git has no identity. Where it has one that is used, since some hosts refuse a stranger's commit. */
const AUTHOR = { NAME: "majordomus", EMAIL: "majordomus@invalid" };
const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => Object.entries(AUTHOR).map(([part, is]) => [`GIT_${role}_${part}`, is])),
);

async function editTree(repository: Repository, base: string | undefined, edit: StoreEdit): Promise<string> {
  const root = await readTree(repository, base);
  const folder = root.find(({ mode, name }) => name === RECORDS && mode === FOLDER);
  const held = await readTree(repository, folder && Buffer.from(folder.rawId, "latin1").toString("hex"));
  const gone = new Set([...edit.remove, ...edit.put.map(({ path }) => path)].map(nameOf));
  const records = held.filter(({ name }) => !gone.has(name))
    .concat(edit.put.map(({ path, oid }) => ({ mode: "100644", name: nameOf(path), rawId: raw(oid) })));
  const entries = root.filter(({ name }) => name !== RECORDS);
  if (records.length > 0) {
    entries.push({ mode: FOLDER, name: RECORDS, rawId: raw(await writeTree(repository, records)) });
  }
  return writeTree(repository, entries);
}

/** A commit whose only parent is `base`, and whose tree is that of `base` with the edit made. */
export async function commitEdit(repository: Repository, base: string | undefined, edit: StoreEdit): Promise<string> {
  const from = base && await treeOf(repository, base);
  const tree = await editedTreeOnce(repository, JSON.stringify([from, edit]), () => editTree(repository, from, edit));
  const message = `continuity: ${edit.put.length} added, ${edit.remove.length} withdrawn`;
  const args = [
    ...FLUSHED,
    "-c",
    "i18n.commitEncoding=UTF-8",
    "-c",
    "user.useConfigOnly=true",
    "commit-tree",
    "--no-gpg-sign",
    "-m",
    message,
    ...base ? ["-p", base] : [],
    tree,
  ];
  const commit = await repository.git.optional(args) ?? await repository.git.text(args, { variables: IDENTITY });
  noteCommit(repository, commit, tree);
  return commit;
}

/** Whether a commit's tree holds anything that a store's would not. */
export async function holdsOtherFiles(repository: Repository, commit: string): Promise<boolean> {
  return (await readTree(repository, commit)).some(({ mode, name }) => name !== RECORDS || mode !== FOLDER);
}

export async function writeFiles(
  { git }: Repository,
  files: { path: string; bytes: Uint8Array }[],
): Promise<TreeFile[]> {
  const input = Buffer.concat(files.flatMap(({ bytes }, at) => [
    Buffer.from(`blob\nmark :${at + 1}\ndata ${bytes.length}\n`),
    bytes,
    Buffer.from(`\nget-mark :${at + 1}\n`),
  ]));
  const oids = (await git.text([...FLUSHED, "fast-import", "--quiet"], { input })).split("\n");
  return files.map(({ path }, at) => ({ mode: "100644", oid: oids[at], path }));
}
