// Which agents `setup` installs for, when none is named.
import { PROVIDERS } from "../../agents/index.ts";
import type { Provider } from "../../agents/provider.ts";
import { setUpMark } from "../../host/set-up-clones.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { agentsOfUser, hasUserFolder, providersInUse } from "./agent-status.ts";

/**
 * The first `setup` of a machine takes every agent that is found. In a further clone it adds none, so that there is
 * nothing to approve. Run again in a clone, it adds those that the user has begun to use.
 */
export function agentsToSetUp(workspace: Workspace): Provider[] {
  const { commonDirectory, variables } = workspace;
  const installed = agentsOfUser(variables);
  if (installed.length === 0) return providersInUse(workspace);
  if (!setUpMark(commonDirectory, variables)) return installed;
  return PROVIDERS.filter((provider) => hasUserFolder(provider, variables));
}
