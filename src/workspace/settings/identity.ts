// Which repository this is: the name that it declares, else the pin, else its history's roots.
import { Failure } from "../../core/failure.ts";
import type { DeviceKey } from "../../host/device.ts";
import { shortDigest } from "../../host/digest.ts";
import { commitAt, type Repository } from "../../host/git/repository.ts";
import { type CacheUse, rootsOf } from "../../host/git/roots.ts";
import type { Declarations } from "../../host/settings/files.ts";
import { amendments } from "../../host/trust/amendments.ts";
import type { Workspace } from "../workspace.ts";

const identityFrom = (kind: "declared" | "roots", value: string): string =>
  shortDigest(`majordomus-mesh-repository/v1\n${kind}\n${value}`);

/** The identity that the root commits give. Undefined when there is no commit. */
export async function historyIdentity(
  repository: Repository,
  from = "HEAD",
  cacheUse: CacheUse = "ignore",
): Promise<string | undefined> {
  const { git, shallow, head } = repository;
  if (shallow) {
    const cause = "This clone is shallow, so its history cannot say which repository it is, and no identity is pinned.";
    const remedy =
      "Run git fetch --unshallow, or run majordomus init in a full clone and merge the file that it writes.";
    throw new Failure("missing", "repository_unknown", `${cause} ${remedy}`);
  }
  const commit = from === "HEAD" && head || await commitAt(git, from);
  return commit && identityFrom("roots", (await rootsOf(repository, commit, cacheUse)).join("\n"));
}

/** `localPin` is a pin that `init` has left in this clone's git config. */
export async function repositoryIdentity(
  repository: Repository,
  { mesh, shared }: Declarations,
  { localPin, from, cacheUse }: { localPin?: string; from?: string; cacheUse?: CacheUse } = {},
): Promise<string> {
  if (mesh?.repository) return identityFrom("declared", mesh.repository);
  const identity = shared.repository ?? localPin ?? await historyIdentity(repository, from, cacheUse);
  if (identity) return identity;
  const cause = "This repository has no commit on HEAD, so it has no identity yet.";
  const remedy = "Make a commit, or declare cooperation.repository in the mesh file.";
  throw new Failure("missing", "repository_unknown", `${cause} ${remedy}`);
}

/** A shallow clone with no pin cannot tell which repository it is, so there a sandbox's key says. */
export const isIdentityFromKey = (
  { shallow, config }: Workspace,
  { mesh, shared }: Declarations,
  key?: DeviceKey,
): boolean =>
  !!key?.sandbox && shallow && !mesh?.repository && !shared.repository && amendments(config, "repository").size === 0;

export function identityOfClone(
  workspace: Workspace,
  declarations: Declarations,
  key: DeviceKey | undefined,
  cacheUse: CacheUse,
): Promise<string> {
  if (isIdentityFromKey(workspace, declarations, key)) return Promise.resolve(key!.sandbox!.repository);
  const [localPin] = amendments(workspace.config, "repository").keys();
  return repositoryIdentity(workspace, declarations, { localPin, cacheUse });
}
