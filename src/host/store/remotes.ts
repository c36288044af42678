// What this clone knows of each remote: where it really is, and which branches it has had.
import { join, resolve } from "node:path";
import { plainAddress } from "../../core/privacy/clearance.ts";
import { readText, replaceFile } from "../files.ts";
import { configOf } from "../git/config.ts";
import type { Git } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";
import { shortDigest } from "../secret-traces.ts";

/** Digests, since a URL may hold a password. They are equal unless the remote has push URLs of its own. */
export interface RemoteUrls {
  fetch: string;
  push: string;
}

/** The URLs as git will use them. Git is asked only where the user's config rewrites URLs, or resets a list of them. */
async function urlsInUse(git: Git, remote: string): Promise<Record<keyof RemoteUrls, string[]>> {
  const config = await configOf(git);
  const [urls, pushUrls] = [config.all(`remote.${remote}.url`), config.all(`remote.${remote}.pushurl`)];
  const isRewritten = config.keys().some((key) => key.startsWith("url.")) || [...urls, ...pushUrls].includes("");
  if (!isRewritten) return { fetch: urls.slice(0, 1), push: pushUrls.length > 0 ? pushUrls : urls };

  const listed = await git.once("remote URLs", () => git.text(["remote", "--verbose"]));
  const rows = [...listed.matchAll(/^([^\t\n]+)\t(.*) \((fetch|push)\)(?: \[.*\])?$/gm)];
  const usedFor = (use: string): string[] =>
    rows.filter((row) => row[1] === remote && row[3] === use).map((row) => row[2]);
  return { fetch: usedFor("fetch"), push: usedFor("push") };
}

/** A remote's name can be given to another address at any time, so clearances go by these. */
export async function urlsOf({ git }: Repository, remote: string): Promise<RemoteUrls> {
  const digestOf = (urls: string[]): string => {
    const addresses = urls.map((url) => plainAddress(url, (path) => resolve(git.directory, path)));
    return shortDigest([...new Set(addresses)].sort().join("\n"), 32);
  };
  const { fetch, push } = await urlsInUse(git, remote);
  return { fetch: digestOf(fetch), push: digestOf(push) };
}

const MOST_DELETED = 2000;

/**
 * The branches that a remote had at the last sync, and those that it had earlier and has lost since. Git forgets a
 * deleted branch, and without this one that was merged would look like one that was never pushed.
 */
export interface RemoteBranches {
  present: Set<string>;
  /** The most recently deleted first. */
  deleted: Set<string>;
}

const pathOf = ({ ownDirectory }: Repository, remote: string): string =>
  join(ownDirectory, "remote-branches", encodeURIComponent(remote));

export function lastSeenBranches(repository: Repository, remote: string): RemoteBranches {
  const rows = readText(pathOf(repository, remote))?.split("\n") ?? [];
  const marked = (mark: string): Set<string> =>
    new Set(rows.filter((row) => row[0] === mark).map((row) => row.slice(1)));
  return { present: marked("+"), deleted: marked("-") };
}

export function saveRemoteBranches(repository: Repository, remote: string, names: string[]): void {
  const before = lastSeenBranches(repository, remote);
  const present = new Set(names);
  if (present.size === before.present.size && names.every((name) => before.present.has(name))) return;
  const deleted = [...before.present, ...before.deleted].filter((name) => !present.has(name)).slice(0, MOST_DELETED);
  const rows = [...names.map((name) => `+${name}\n`), ...deleted.map((name) => `-${name}\n`)];
  replaceFile(pathOf(repository, remote), rows.join(""), 0o644);
}
