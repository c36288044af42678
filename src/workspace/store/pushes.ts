// What this clone's own remote did with its last pushes. That says nothing of another address or another store ref.
import { type Pushes, pushesAfter, type Took } from "../../core/outlook/facts.ts";
import { timestamp } from "../../core/time.ts";
import { shortDigest } from "../../host/digest.ts";
import { valueOf } from "../../host/settings/personal.ts";
import { mainEndpoint } from "../../host/store/endpoints.ts";
import { hasAnyRefused, hasRefused } from "../../host/store/refusals.ts";
import type { ContinuityState } from "../state/continuity.ts";
import type { Workspace } from "../workspace.ts";
import { ownIfKnown } from "./destination.ts";
import type { WithStore } from "./open.ts";

function placeOf({ config, declarations }: WithStore, remote: string): string {
  const urls = ["url", "pushurl"].map((key) => config.all(`remote.${remote}.${key}`));
  const rewrites = config.keys().filter((key) => key.startsWith("url.")).map((key) => [key, config.all(key)]);
  return shortDigest(JSON.stringify([urls, valueOf(config, "ref") || declarations.shared.ref, ...rewrites]), 16);
}

export const pushesTo = (workspace: WithStore, remote: string, { pushes }: ContinuityState): Pushes =>
  pushes?.place === placeOf(workspace, remote) ? pushes.last : {};

/** The name of this clone's own remote, if it refused when it was last asked to delete a ref. */
export async function remoteKeepingRefs(workspace: Workspace): Promise<string | undefined> {
  const remote = hasAnyRefused(workspace) ? ownIfKnown(workspace) : undefined;
  return remote !== undefined && hasRefused(workspace, await mainEndpoint(workspace, remote), "removal")
    ? remote
    : undefined;
}

export function pushesToSave(
  workspace: WithStore,
  remote: string,
  state: ContinuityState,
  took: Took,
): ContinuityState["pushes"] {
  const last = pushesAfter(pushesTo(workspace, remote, state), took, timestamp(workspace.now()));
  return { place: placeOf(workspace, remote), last };
}
