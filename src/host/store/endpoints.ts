// Where a remote really is. Git may fetch from one repository and push to another, as to a fork, or push to several.
import { resolve } from "node:path";
import { plainAddress } from "../../core/privacy/clearance.ts";
import { shortDigest } from "../digest.ts";
import { configOf } from "../git/config.ts";
import type { Git } from "../git/git.ts";
import type { Repository } from "../git/repository.ts";

/** One repository behind a remote's name. */
export interface Endpoint {
  /** Of its URL, which may hold a password. A name can be given to another repository, so clearances go by this. */
  digest: string;
  /** Under which this clone keeps what it last saw there. For the main endpoint it is the remote's name. */
  key: string;
  /** Present if git fetches from it. */
  fetchUrl?: string;
  /** Present if git pushes to it. */
  pushUrl?: string;
  /** A push to the remote's name would go to other URLs too. */
  sharesPushes: boolean;
}

/** The URLs as git will use them. Git is asked only where the user's config rewrites URLs, or resets a list of them. */
async function urlsInUse(git: Git, remote: string): Promise<Record<"fetch" | "push", string[]>> {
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

/**
 * The main one, where work is kept, comes first. Of those that git pushes to, it is the one that git also fetches from,
 * or else the first.
 */
export async function endpointsOf({ git }: Repository, remote: string): Promise<Endpoint[]> {
  const digestOf = (url: string): string => shortDigest(plainAddress(url, (path) => resolve(git.directory, path)), 32);
  const { fetch: [fetchUrl = ""], push } = await urlsInUse(git, remote);
  const [fetched, pushed] = [digestOf(fetchUrl), push.map(digestOf)];
  return [...new Set([...pushed.filter((digest) => digest === fetched), ...pushed, fetched])].map((digest, at) => ({
    digest,
    key: at === 0 ? remote : `${remote}/${digest.slice(0, 12)}`,
    fetchUrl: digest === fetched ? fetchUrl : undefined,
    pushUrl: push[pushed.indexOf(digest)],
    sharesPushes: push.length > 1,
  }));
}

export const mainEndpoint = async (repository: Repository, remote: string): Promise<Endpoint> =>
  (await endpointsOf(repository, remote))[0];

export const pushEndpoints = async (repository: Repository, remote: string): Promise<Endpoint[]> =>
  (await endpointsOf(repository, remote)).filter(({ pushUrl }) => pushUrl !== undefined);

/** The key of every endpoint of every remote. */
export async function endpointKeys(repository: Repository): Promise<string[]> {
  const remotes = (await configOf(repository.git)).remotes();
  return (await Promise.all(remotes.map((remote) => endpointsOf(repository, remote)))).flat().map(({ key }) => key);
}
