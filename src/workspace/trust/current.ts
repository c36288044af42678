// Which keys are trusted now. Plans, briefings, lists and the page all ask here, each time, and nothing keeps the
// answer.
import type { Withdrawn } from "../../core/lineage/graph.ts";
import type { Roster } from "../../core/people/roster.ts";
import type { TrustList } from "../../core/trust.ts";
import type { DeviceKey } from "../../host/device.ts";
import { isSandbox } from "../../host/environment.ts";
import { fetchedSince } from "../../host/git/refs.ts";
import { isAncestor } from "../../host/git/repository.ts";
import { type Declarations, readDeclarations } from "../../host/settings/files.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { amendedTrust, amendedWithdrawn } from "../../host/trust/amendments.ts";
import { type Authority, lastSeenHead } from "../../host/trust/default-branch.ts";
import { identityOfClone } from "../settings/identity.ts";
import type { Workspace } from "../workspace.ts";
import { readRoster } from "./people.ts";

export interface CurrentTrust {
  declarations: Declarations;
  /**
   * The default branch's list with this clone's own amendments and this person's pairs. It does not know this device's
   * key.
   */
  list: TrustList;
  withdrawn: Withdrawn;
  roster: Roster;
}

function withRoster(amended: TrustList, roster: Roster, sandbox?: DeviceKey): TrustList {
  const { own, theirs, former, disowned, answers } = roster;
  return {
    ...amended,
    paired: new Set([...own.keys()].filter((key) => !amended.retired.has(key))),
    // Several sessions may have a sandbox's key at once, so each is to the others what another device is.
    mine: new Set([...amended.mine, ...own.keys(), ...sandbox && own.size > 0 ? [sandbox.publicKey] : []]),
    unpaired: former,
    teammates: theirs,
    disowned,
    answers,
  };
}

export async function currentTrust(workspace: Workspace): Promise<CurrentTrust> {
  const { config, variables } = workspace;
  const declarations = await readDeclarations(workspace);
  const findKey = async (): Promise<DeviceKey | undefined> =>
    (await import("../../host/device.ts")).findDeviceKey(variables);
  const sandbox = isSandbox(variables) ? await findKey() : undefined;
  // Where the identity cannot be had, no sandbox counts.
  const findRepository = (): Promise<string> =>
    identityOfClone(workspace, declarations, sandbox, "read").catch(() => "unknown");
  const [amended, roster] = await Promise.all([
    amendedTrust(workspace.git, config, declarations),
    readRoster(variables, findKey, findRepository),
  ]);
  return {
    declarations,
    list: withRoster(amended, roster, sandbox),
    withdrawn: amendedWithdrawn(config, declarations),
    roster,
  };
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
