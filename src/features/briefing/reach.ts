// Finds how the reader of a briefing reaches this program, so that it is told of one way to save.
import { join } from "node:path";
import { holdsUserServer } from "../../agents/hook-command.ts";
import { PROVIDERS } from "../../agents/index.ts";
import type { Provider } from "../../agents/provider.ts";
import { vsCode } from "../../agents/vs-code.ts";
import type { Reach } from "../../core/briefing/phrases.ts";
import { readText } from "../../host/files.ts";
import { typedCommand } from "../../host/launcher.ts";
import { isInSetUpClone, servesAgent } from "../../host/set-up-clones.ts";
import { currentEpisode } from "../../workspace/state/episodes.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Our server is known by its command, since parsing the agent's settings would slow a hook. */
const RUNS_OUR_SERVER = /majordomus(\.js)?(\W+args)?\W+mcp\b/;

function hasOurServer({ top, commonDirectory, variables, directory }: Workspace, provider: Provider): boolean {
  // VS Code runs Copilot CLI's hooks, but does not read its list of servers.
  if (provider === vsCode) return false;
  try {
    if (RUNS_OUR_SERVER.test(readText(join(top, provider.wiring.serverFile)) ?? "")) return true;
    // The user's server offers tools only if the session began in a clone that is set up.
    const began = provider.projectVariable && variables[provider.projectVariable] || directory;
    return servesAgent(commonDirectory, variables, provider.name) && isInSetUpClone(began, variables)
      && holdsUserServer(provider.user.files(variables).server);
  } catch {
    // The agent cannot read that file either.
    return false;
  }
}

export const reachOf = (workspace: Workspace, provider: Provider): Reach => ({
  command: typedCommand(workspace.variables),
  hasTools: hasOurServer(workspace, provider),
});

/** For a briefing that a command prints. Someone at a terminal is not the agent whose session is open. */
export function reachOfCaller(workspace: Workspace): Reach {
  const name = workspace.terminal.interactive ? undefined : currentEpisode(workspace)?.fields.provider;
  const provider = PROVIDERS.find((each) => each.name === name);
  return { command: "majordomus", hasTools: provider && hasOurServer(workspace, provider) };
}
