// Where settings are read from. The mesh file and our own come from the default branch, so that checking out
// another branch cannot add a key or change the identity.
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import {
  DEFAULT_POLICY,
  DEFAULT_SHARED,
  type Mesh,
  MESH_FILE,
  type Policy,
  POLICY_FILE,
  PRIVATE_FILE,
  SHARED_FILE,
  type SharedSettings,
} from "../../core/settings/defaults.ts";
import type { SettingsFile } from "../../core/settings/document.ts";
import { readText } from "../files.ts";
import { ignoreGitFailure } from "../git/git.ts";
import { FOLDER_MODE, type ObjectReader, treeEntries, type TreeEntry } from "../git/reader.ts";
import type { Repository } from "../git/repository.ts";
import { type Authority, defaultBranch, homeRemote, lastSeenHead } from "../trust/default-branch.ts";
import { lastSeenSettings } from "./last-seen.ts";

const parsers = (): Promise<typeof import("../../core/settings/parse.ts")> => import("../../core/settings/parse.ts");

export interface Declarations {
  /** Absent when there is no mesh file. */
  mesh?: Mesh;
  shared: SharedSettings;
  authority?: Authority;
  /** The default branch's settings on private records. Only a publication parses them. */
  privateFile?: SettingsFile;
}

export function committedFiles({ git }: Repository, authority: Authority): Promise<Map<string, SettingsFile>> {
  return git.once(`settings ${authority.commit} ${authority.name}`, () => readCommitted(git.objects, authority));
}

function settingsUnreadable(cause: string): Failure {
  return new Failure("internal", "settings_unreadable", `${cause} Run majordomus continuity sync to fetch it.`);
}

/** Undefined when the commit has nothing at that path. A tree that cannot be read must not pass for that. */
async function entryAt(
  objects: ObjectReader,
  { name, commit }: Authority,
  path: string,
): Promise<TreeEntry | undefined> {
  let entry: TreeEntry | undefined = { mode: FOLDER_MODE, name: "", oid: `${commit}^{tree}` };
  for (const part of path.split("/")) {
    if (entry?.mode !== FOLDER_MODE) return undefined;
    const entries = treeEntries(await objects.read(entry.oid).catch(ignoreGitFailure));
    if (!entries) {
      throw settingsUnreadable(
        `The settings on ${name} cannot be read: this clone is partial, or damaged, and lacks that tree.`,
      );
    }
    entry = entries.find((one) => one.name === part);
  }
  return entry;
}

/** By path, the settings files that a commit has. */
export async function readCommitted(objects: ObjectReader, authority: Authority): Promise<Map<string, SettingsFile>> {
  const files = new Map<string, SettingsFile>();
  for (const path of [MESH_FILE, SHARED_FILE, PRIVATE_FILE]) {
    const entry = await entryAt(objects, authority, path);
    if (!entry) continue;
    const name = `${path} on ${authority.name}`;
    const blob = entry.mode.startsWith("100") ? await objects.read(entry.oid).catch(ignoreGitFailure) : undefined;
    if (!blob?.content) {
      throw settingsUnreadable(
        `${name} cannot be read: it is no regular file, or this partial clone lacks its content.`,
      );
    }
    files.set(path, { name, text: blob.content.toString() });
  }
  return files;
}

export async function defaultBranchFile(repository: Repository, path: string): Promise<SettingsFile | undefined> {
  const authority = await defaultBranch(repository);
  return authority && (await committedFiles(repository, authority)).get(path);
}

export function workingFile({ top, isBare }: Repository, path: string): SettingsFile | undefined {
  const text = isBare ? undefined : readText(join(top, path));
  return text === undefined ? undefined : { name: path, text };
}

interface Unfetched {
  /** The default branch's files, where a sync has seen a commit of it that git has not fetched. */
  files?: Map<string, SettingsFile>;
  /** That branch may have files which this clone has not seen. */
  isInDoubt?: boolean;
}

async function unfetchedFiles(repository: Repository, authority?: Authority): Promise<Unfetched> {
  const remote = await homeRemote(repository);
  if (remote === undefined) return {};
  const saved = lastSeenSettings(repository, remote);
  const known = saved ?? authority;
  const seen = lastSeenHead(repository, remote)?.commit;
  return { files: saved?.files, isInDoubt: !known || seen !== undefined && seen !== known.commit };
}

/** The working tree's copy of a file counts only where the default branch has none. With `only`, it never does. */
export async function readDeclarations(repository: Repository, only?: Authority): Promise<Declarations> {
  const authority = only ?? await defaultBranch(repository);
  const { files: unfetched = [], isInDoubt } = only ? {} : await unfetchedFiles(repository, authority);
  const committed = new Map([...unfetched, ...authority ? await committedFiles(repository, authority) : []]);
  const [mesh, shared] = [MESH_FILE, SHARED_FILE]
    .map((path) => committed.get(path) ?? (only ? undefined : workingFile(repository, path)));
  const settings = shared ? (await parsers()).parseShared(shared) : DEFAULT_SHARED;
  const list = mesh && (await parsers()).parseMesh(mesh);
  return {
    // Until the default branch is known to have no list, that of a checked-out branch vouches for nobody.
    mesh: list && isInDoubt && !committed.has(MESH_FILE) ? { ...list, trustsEveryKey: false, allow: [] } : list,
    // Withdrawing deletes from the remote, so a checked-out branch alone cannot ask for it.
    shared: committed.has(SHARED_FILE) ? settings : { ...settings, withdrawn: new Map() },
    authority,
    privateFile: committed.get(PRIVATE_FILE),
  };
}

export async function readPolicy(repository: Repository): Promise<Policy> {
  const file = workingFile(repository, POLICY_FILE);
  return file ? (await parsers()).parsePolicy(file) : DEFAULT_POLICY;
}
