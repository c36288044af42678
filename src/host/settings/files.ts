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
import type { Repository } from "../git/repository.ts";
import { Remembered } from "../remembered.ts";
import { type Authority, defaultBranch } from "../trust/default-branch.ts";

const parsers = (): Promise<typeof import("../../core/settings/parse.ts")> => import("../../core/settings/parse.ts");

export interface Declarations {
  /** Absent when there is no mesh file. */
  mesh?: Mesh;
  shared: SharedSettings;
  authority?: Authority;
  /** The default branch's settings on private records. Only a publication parses them. */
  privateFile?: SettingsFile;
}

const COMMITTED = new Remembered<Map<string, SettingsFile>>();

const committedFiles = (repository: Repository, authority: Authority): Promise<Map<string, SettingsFile>> =>
  COMMITTED.get(repository.git, `${authority.commit} ${authority.name}`, () => readCommitted(repository, authority));

async function readCommitted({ git }: Repository, { name, commit }: Authority): Promise<Map<string, SettingsFile>> {
  const listed = await git.optional([
    "ls-tree",
    "-z",
    "--full-tree",
    commit,
    "--",
    MESH_FILE,
    SHARED_FILE,
    PRIVATE_FILE,
  ]);
  if (listed === undefined) {
    const cause = `The settings on ${name} cannot be read: this clone is partial, or damaged, and lacks that tree.`;
    throw new Failure("internal", "settings_unreadable", `${cause} Run majordomus continuity sync to fetch it.`);
  }
  const files = listed.split("\0").slice(0, -1).map(async (row): Promise<[string, SettingsFile]> => {
    const [mode, , oid, path] = row.split(/\s/);
    const text = mode.startsWith("100") ? await git.optional(["cat-file", "blob", oid]) : undefined;
    if (text !== undefined) return [path, { name: `${path} on ${name}`, text }];
    const cause = `${path} on ${name} cannot be read: it is no regular file, or this partial clone lacks its content.`;
    throw new Failure("internal", "settings_unreadable", `${cause} Run majordomus continuity sync to fetch it.`);
  });
  return new Map(await Promise.all(files));
}

export async function defaultBranchFile(repository: Repository, path: string): Promise<SettingsFile | undefined> {
  const authority = await defaultBranch(repository);
  return authority && (await committedFiles(repository, authority)).get(path);
}

export function workingFile(top: string | undefined, path: string): SettingsFile | undefined {
  const text = top === undefined ? undefined : readText(join(top, path));
  return text === undefined ? undefined : { name: path, text };
}

/** With `only`, the working tree has no say at all. */
export async function readDeclarations(repository: Repository, only?: Authority): Promise<Declarations> {
  const authority = only ?? await defaultBranch(repository);
  const committed = authority ? await committedFiles(repository, authority) : new Map<string, SettingsFile>();
  const [mesh, shared] = [MESH_FILE, SHARED_FILE]
    .map((path) => committed.get(path) ?? workingFile(only ? undefined : repository.top, path));
  const settings = shared ? (await parsers()).parseShared(shared) : DEFAULT_SHARED;
  return {
    mesh: mesh && (await parsers()).parseMesh(mesh),
    // Withdrawing deletes from the remote, so a checked-out branch alone cannot ask for it.
    shared: committed.has(SHARED_FILE) ? settings : { ...settings, withdrawn: new Map() },
    authority,
    privateFile: committed.get(PRIVATE_FILE),
  };
}

export async function readPolicy({ top }: Repository): Promise<Policy> {
  const file = workingFile(top, POLICY_FILE);
  return file ? (await parsers()).parsePolicy(file) : DEFAULT_POLICY;
}
