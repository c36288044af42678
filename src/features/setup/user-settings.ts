// Puts the hooks and the MCP server into a user's own settings for each agent, and takes them out again. The entries
// are the same whatever a clone has switched on, so setting up another clone changes nothing there.
import * as v from "valibot";
import { holdsUserServer } from "../../agents/hook-command.ts";
import type { Provider } from "../../agents/provider.ts";
import { withHooks, withoutHooks } from "../../agents/settings/hooks.ts";
import { userServerEntry, withoutServer, withUserServer } from "../../agents/settings/server.ts";
import { asFailure } from "../../core/failure.ts";
import { PLATFORM, withTilde } from "../../host/environment.ts";
import { createFile, exists, readText, removeAll } from "../../host/files.ts";
import type { Variables } from "../../host/git/variables.ts";
import { Changes, type SettingsChange } from "../../host/settings/planned-changes.ts";
import { runAgentProgram } from "../../host/user-programs.ts";
import { textNamingUs } from "./agent-status.ts";

/** What a person has to run, where an agent's own program could not be found to change its settings. */
export const ByHand = v.object({ provider: v.string(), command: v.array(v.string()) });
export type ByHand = v.InferOutput<typeof ByHand>;

const serverChange = (
  { title }: Provider,
  file: string,
  variables: Variables,
  action: SettingsChange["action"],
): SettingsChange => ({ target: withTilde(file, variables), action, what: [`${title} MCP server`] });

/** The file as we make it for an agent that has never run, and so has none. */
const newServerFile = (provider: Provider, file: string): string => withUserServer(provider, file, undefined, PLATFORM);

function planFor(changes: Changes, provider: Provider, variables: Variables, byHand: ByHand[]): void {
  const { title, user: { files, serverEditor } } = provider;
  const { hooks, server } = files(variables);
  const needs = { everyTool: true, platform: PLATFORM, isUsers: true };
  changes.edit(hooks, `${title} hooks`, (text) => withHooks(provider, withTilde(hooks, variables), text, needs));
  if (!serverEditor) {
    const file = withTilde(server, variables);
    return void changes.edit(server, `${title} MCP server`, (text) => withUserServer(provider, file, text, PLATFORM));
  }
  if (holdsUserServer(server)) return;
  const args = serverEditor.add(JSON.stringify(userServerEntry(provider, PLATFORM)));
  changes.step(serverChange(provider, server, variables, exists(server) ? "updated" : "created"), () => {
    const isAdded = createFile(server, newServerFile(provider, server))
      || runAgentProgram(serverEditor.program, args, variables);
    if (!isAdded) byHand.push({ provider: provider.name, command: [serverEditor.program, ...args] });
    return isAdded;
  });
}

export interface UserInstall {
  changes: Changes[];
  /** The agents whose settings cannot be changed, as where a configuration manager writes them. */
  readOnly: Provider[];
  /** Filled once the changes are made. */
  byHand: ByHand[];
}

export function planUserInstall(providers: Provider[], variables: Variables): UserInstall {
  const plan: UserInstall = { changes: [], readOnly: [], byHand: [] };
  for (const provider of providers) {
    const changes = Changes.inHome(variables);
    try {
      planFor(changes, provider, variables, plan.byHand);
      plan.changes.push(changes);
    } catch (error) {
      if (asFailure(error).code !== "agent_settings_read_only") throw error;
      plan.readOnly.push(provider);
    }
  }
  return plan;
}

/** What could not be done is added to `byHand` once the changes are made. */
export function planUserRemoval(changes: Changes, provider: Provider, variables: Variables, byHand: ByHand[]): void {
  const { title, wiring, user: { files, serverEditor } } = provider;
  const { hooks, server } = files(variables);
  if (textNamingUs(hooks)) {
    changes.edit(hooks, `${title} hooks`, (text) => text && withoutHooks(provider, withTilde(hooks, variables), text));
  }
  if (!holdsUserServer(server)) return;
  if (!serverEditor) {
    const file = withTilde(server, variables);
    return void changes.edit(server, `${title} MCP server`, (text) => text && withoutServer(wiring, text, file));
  }
  const isOnlyOurs = readText(server) === newServerFile(provider, server);
  changes.step(serverChange(provider, server, variables, isOnlyOurs ? "removed" : "updated"), () => {
    if (isOnlyOurs) return removeAll(server);
    const isRemoved = runAgentProgram(serverEditor.program, serverEditor.remove, variables);
    if (!isRemoved) byHand.push({ provider: provider.name, command: [serverEditor.program, ...serverEditor.remove] });
    return isRemoved;
  });
}
