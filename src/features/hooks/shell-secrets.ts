// OpenCode 2 runs hooks and MCP servers with the variables of whichever terminal started it first, and a session's
// commands with those of its own. Screening would not know a secret that only the commands can see.
import { guardedValues } from "../../core/screening/surroundings.ts";
import { saveAgentEnvironment } from "../../host/agent-environment.ts";
import type { Call } from "./call.ts";

/** Saves a fingerprint of each, which every command in this checkout then screens for. */
export async function saveShellSecrets({ workspace, provider, shellVariables = [] }: Call): Promise<void> {
  const secrets = shellVariables.map(([name, value]) => ({ [name]: value })).filter((one) => guardedValues(one)[0]);
  for (const secret of secrets) {
    await saveAgentEnvironment(provider.name, { ...workspace.variables, ...secret }, workspace.top, workspace.now());
  }
}
