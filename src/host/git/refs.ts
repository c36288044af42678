// The clone's refs, listed once for a command.
//
// Git looks a name up in several places, tags first, and anyone who can push can make a tag named `origin/main` or
// `refs/remotes/origin/HEAD`. Where a name decides what is trusted, it is looked up in the list instead.
import { Buffer } from "node:buffer";
import { existsSync, statSync } from "node:fs";
import { ifPresent } from "../files.ts";
import { configOf } from "./config.ts";
import { type Git, ignoreGitFailure } from "./git.ts";
import { commitAt, type Repository } from "./repository.ts";

export interface Ref {
  name: string;
  object: string;
  /** The ref that it points at, when it is symbolic. */
  target?: string;
}

const LISTED_FOLDERS = ["refs/heads/", "refs/remotes/", "refs/majordomus/"];

const isListed = (name: string): boolean => LISTED_FOLDERS.some((folder) => name.startsWith(folder));

async function readRefs(git: Git, patterns: string[]): Promise<Map<string, Ref>> {
  const rows = await git.text(["for-each-ref", "--format=%(refname) %(objectname) %(symref)", ...patterns]);
  const refs = new Map<string, Ref>();
  for (const row of rows.split("\n").filter(Boolean)) {
    const [name, object, target] = row.split(" ");
    refs.set(name, { name, object, target: target || undefined });
  }
  return refs;
}

const listedRefs = (git: Git): Promise<Map<string, Ref>> => git.once("refs", () => readRefs(git, LISTED_FOLDERS));

/** Call it after refs have moved. They are listed again when they are next asked for. */
export const forgetRefs = (git: Git): void => git.forget("refs");

/** Corrects the list for one ref that this command has moved, which saves listing them all again. */
export async function rememberRef(git: Git, name: string, object: string): Promise<void> {
  (await listedRefs(git)).set(name, { name, object });
}

/** The refs under a folder of branches, of remote branches or of our own, such as `refs/heads/`. */
export async function refsUnder(git: Git, ...folders: string[]): Promise<Ref[]> {
  return [...(await listedRefs(git)).values()].filter(({ name }) => folders.some((folder) => name.startsWith(folder)));
}

/** Those of the full names that exist, in the order given. */
export async function exactRefs(git: Git, names: string[]): Promise<Ref[]> {
  const refs = await (names.every(isListed) ? listedRefs(git) : readRefs(git, names));
  return names.flatMap((name) => refs.get(name) ?? []);
}

/**
 * The object at a ref now, even if another process has just moved it. The reader can tell that without a process, but
 * may take a tag for a ref that is absent. So its answer only confirms the list, which is read again if they differ.
 */
export async function currentObjectAt(git: Git, name: string): Promise<string | undefined> {
  const listed = async (): Promise<string | undefined> => (await exactRefs(git, [name]))[0]?.object;
  const [before, now] = await Promise.all([
    listed(),
    git.objects.describe(Buffer.from(name).toString("latin1")).catch(ignoreGitFailure),
  ]);
  if (before === now?.oid) return before;
  forgetRefs(git);
  return listed();
}

/** Whether a tag's name could be mistaken for a branch, a remote or a commit id. */
async function isMisleadingTag(git: Git, tag: string): Promise<boolean> {
  if (/^(refs|heads|remotes)\/|^(origin|main|master)(\/|$)|^[0-9a-f]{7,}$/.test(tag)) return true;
  const remotes = (await configOf(git)).remotes();
  return remotes.some((remote) => `${tag}/`.startsWith(`${remote}/`))
    || remotes.length > 0
      && (await exactRefs(git, remotes.map((remote) => `refs/remotes/${remote}/${tag}`))).length > 0;
}

/** The commit that a person means by `revision`. A tag counts only where its name could mean nothing else. */
export async function commitNamed(git: Git, revision: string): Promise<string | undefined> {
  const [, name, steps] = /^(.*?)([~^].*)?$/s.exec(revision)!;
  if (/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(name)) return commitAt(git, revision);
  if (/^[A-Z_]*HEAD$/.test(name)) {
    const file = await git.text(["rev-parse", "--path-format=absolute", "--git-path", name]);
    return existsSync(file) ? commitAt(git, revision) : undefined;
  }
  const places = ["refs/", "refs/heads/", "refs/remotes/"].map((folder) => folder + name);
  const names = name.startsWith("refs/") ? [name] : [...places, `refs/remotes/${name}/HEAD`, `refs/tags/${name}`];
  const [ref] = await exactRefs(git, names);
  if (!ref) return /^[0-9a-f]{4,}$|@/.test(name) ? commitAt(git, revision) : undefined;
  if (ref.name === `refs/tags/${name}` && await isMisleadingTag(git, name)) return undefined;
  return commitAt(git, ref.object + (steps ?? ""));
}

/** Whether the user has run `git fetch` since a ref last moved. */
export async function fetchedSince({ git }: Repository, ref: string): Promise<boolean> {
  const [fetched, moved] = await Promise.all(["FETCH_HEAD", ref].map(async (name) => {
    const path = await git.text(["rev-parse", "--path-format=absolute", "--git-path", name]);
    return ifPresent(() => statSync(path).mtimeMs);
  }));
  if (fetched === undefined) return false;
  // A packed ref has no file, and its commit was made when it moved.
  return fetched > (moved ?? 1000 * Number(await git.text(["for-each-ref", "--format=%(committerdate:unix)", ref])));
}
