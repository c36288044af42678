// Which keys are trusted now. Plans, briefings, lists and the page all ask here, each time, and nothing keeps the answer.
import type { Withdrawn } from "../../core/lineage/graph.ts";
import type { TrustList } from "../../core/trust.ts";
import type { Environment } from "../environment.ts";
import { fetchedSince } from "../git/refs.ts";
import { isAncestor, type Repository } from "../git/repository.ts";
import { type Declarations, readDeclarations } from "../settings/files.ts";
import { STORE_REF } from "../store/refs.ts";
import { amendedTrust, amendedWithdrawn } from "./amendments.ts";
import { type Authority, lastSeenHead } from "./default-branch.ts";
import { pairedKeys, unpairedKeys } from "./pairs.ts";

export interface CurrentTrust {
  declarations: Declarations;
  /** The default branch's list with this clone's own amendments and this person's pairs. It does not know this device's key. */
  list: TrustList;
  withdrawn: Withdrawn;
}

export async function currentTrust(env: Environment): Promise<CurrentTrust> {
  const repository = await env.repository();
  const [config, declarations] = await Promise.all([env.config(), readDeclarations(repository)]);
  const amended = await amendedTrust(repository.git, config, declarations);
  const paired = new Set(pairedKeys(env.variables).filter((key) => !amended.retired.has(key)));
  const unpaired = new Set(unpairedKeys(env.variables));
  const list = { ...amended, paired, unpaired, mine: new Set([...amended.mine, ...pairedKeys(env.variables)]) };
  return { declarations, list, withdrawn: amendedWithdrawn(config, declarations) };
}

/** The keys that the default branch's own list names. Unlike `currentTrust`, it never falls back on the working tree. */
export async function keysOnDefaultBranch(repository: Repository, authority?: Authority): Promise<Set<string>> {
  return new Set(authority && (await readDeclarations(repository, authority)).mesh?.allow);
}

/** The remote to fetch from, when the default branch there may hold a newer trust list than this clone has. */
export async function remoteWithNewerList(repository: Repository, authority?: Authority): Promise<string | undefined> {
  if (!authority?.remote) return undefined;
  const seen = lastSeenHead(repository, authority.remote)?.commit;
  // Where records come from another remote, no sync has seen this one.
  const isCurrent = seen
    ? seen === authority.commit || await isAncestor(repository.git, seen, authority.commit)
    : false;
  return isCurrent || await fetchedSince(repository, STORE_REF) ? undefined : authority.remote;
}
