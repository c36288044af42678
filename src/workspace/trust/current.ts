// Which keys are trusted now. Plans, briefings, lists and the page all ask here, each time, and nothing keeps the
// answer.
import type { Withdrawn } from "../../core/lineage/graph.ts";
import type { TrustList } from "../../core/trust.ts";
import { fetchedSince } from "../../host/git/refs.ts";
import { isAncestor } from "../../host/git/repository.ts";
import { type Declarations, readDeclarations } from "../../host/settings/files.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { amendedTrust, amendedWithdrawn } from "../../host/trust/amendments.ts";
import { type Authority, lastSeenHead } from "../../host/trust/default-branch.ts";
import type { Workspace } from "../workspace.ts";
import { pairedKeys, unpairedKeys } from "./pairs.ts";

export interface CurrentTrust {
  declarations: Declarations;
  /**
   * The default branch's list with this clone's own amendments and this person's pairs. It does not know this device's
   * key.
   */
  list: TrustList;
  withdrawn: Withdrawn;
}

export async function currentTrust(workspace: Workspace): Promise<CurrentTrust> {
  const { config } = workspace;
  const declarations = await readDeclarations(workspace);
  const amended = await amendedTrust(workspace.git, config, declarations);
  const paired = new Set(pairedKeys(workspace.variables).filter((key) => !amended.retired.has(key)));
  const unpaired = new Set(unpairedKeys(workspace.variables));
  const list = { ...amended, paired, unpaired, mine: new Set([...amended.mine, ...pairedKeys(workspace.variables)]) };
  return { declarations, list, withdrawn: amendedWithdrawn(config, declarations) };
}

/**
 * The keys that the default branch's own list names. Unlike `currentTrust`, it never falls back on the working tree.
 */
export async function keysOnDefaultBranch(workspace: Workspace, authority?: Authority): Promise<Set<string>> {
  return new Set(authority && (await readDeclarations(workspace, authority)).mesh?.allow);
}

/** The remote to fetch from, when the default branch there may hold a newer trust list than this clone has. */
export async function remoteWithNewerList(workspace: Workspace, authority?: Authority): Promise<string | undefined> {
  if (!authority?.remote) return undefined;
  const seen = lastSeenHead(workspace, authority.remote)?.commit;
  // Where records come from another remote, no sync has seen this one.
  const isCurrent = seen
    ? seen === authority.commit || await isAncestor(workspace.git, seen, authority.commit)
    : false;
  return isCurrent || await fetchedSince(workspace, STORE_REF) ? undefined : authority.remote;
}
