// Finds the coding agents in use, which of our hooks their settings hold, and whether each has ever run one.
import { join, resolve } from "node:path";
import * as v from "valibot";
import { holdsUserServer } from "../../agents/hook-command.ts";
import { PROVIDERS } from "../../agents/index.ts";
import { firstText } from "../../agents/payloads.ts";
import type { Provider } from "../../agents/provider.ts";
import { hearsFewTools, hookedEvents } from "../../agents/settings/hooks.ts";
import { hasServer } from "../../agents/settings/server.ts";
import { asFailure } from "../../core/failure.ts";
import { withTilde } from "../../host/environment.ts";
import { exists, readText } from "../../host/files.ts";
import type { Variables } from "../../host/git/variables.ts";
import { IF_SET_UP } from "../../host/launcher.ts";
import { servesAgent, setUpAt } from "../../host/set-up-clones.ts";
import { findEntries } from "../../workspace/state/ledger.ts";
import { isFromThisCheckout, type Workspace } from "../../workspace/workspace.ts";

export const hasUserFolder = ({ user }: Provider, variables: Variables): boolean =>
  exists(user.files(variables).folder);

/** The agents that have settings in this checkout or in the user's home. */
export const providersInUse = ({ top, variables }: Workspace): Provider[] =>
  PROVIDERS.filter((one) => one.signs.some((path) => exists(join(top, path))) || hasUserFolder(one, variables));

/** The agents that have our hooks in the user's own settings. */
export const agentsOfUser = (variables: Variables): Provider[] =>
  PROVIDERS.filter(({ user }) => readText(user.files(variables).hooks)?.includes(IF_SET_UP));

export const hookFiles = ({ wiring }: Provider): string[] =>
  wiring.localFile ? [wiring.file, wiring.localFile] : [wiring.file];

export const AgentStatus = v.object({
  provider: v.string(),
  /** `configured` means that the hooks are there but no event has ever come. */
  state: v.picklist(["not_installed", "unreadable", "incomplete", "configured", "observed"]),
  /** The files that hold hooks of ours. */
  files: v.array(v.string()),
  /** The agent's names for the events that have none. */
  missing: v.array(v.string()),
  mcp: v.boolean(),
  /** Why a file could not be read. */
  problem: v.optional(v.string()),
  last_event: v.optional(v.object({ event: v.string(), at: v.optional(v.string()), failure: v.optional(v.string()) })),
});
export type AgentStatus = v.InferOutput<typeof AgentStatus>;

interface Wired extends Pick<AgentStatus, "files" | "missing" | "mcp" | "problem"> {
  /** A hook runs after every tool, and not only after those that keep the to-do list. */
  everyTool: boolean;
}

/** Undefined for a file that never names this program. Such a file is not parsed, so a fault in it stops nothing. */
export function textNamingUs(path: string): string | undefined {
  const text = readText(path);
  return text?.includes("majordomus") ? text : undefined;
}

/** `files` are relative to the checkout, or absolute. */
export function readWiring(top: string, provider: Provider, files = hookFiles(provider)): Wired {
  const { events, serverFile, tools } = provider.wiring;
  const wired: Wired = { files: [], missing: Object.keys(events), mcp: false, everyTool: false };
  const ours = (file: string): string | undefined => textNamingUs(resolve(top, file));
  try {
    for (const file of files) {
      const hooked = hookedEvents(provider, file, ours(file));
      if (hooked.length > 0) wired.files.push(file);
      wired.everyTool ||= hooked.includes(tools.event) && !hearsFewTools(provider, file, ours(file));
      wired.missing = wired.missing.filter((event) => !hooked.includes(event));
    }
    return { ...wired, mcp: hasServer(serverFile, ours(serverFile)) };
  } catch (error) {
    return { ...wired, problem: asFailure(error).message };
  }
}

function lastEvent(workspace: Workspace, { name }: Provider): AgentStatus["last_event"] {
  for (const entry of findEntries(workspace.state, { provider: name })) {
    if (!entry.event.startsWith("provider.event.") || !isFromThisCheckout(workspace, entry)) continue;
    const failure = entry.event === "provider.event.failed" ? String(entry.reason) : undefined;
    return { event: String(entry.provider_event), at: firstText(entry.ts), failure };
  }
  return undefined;
}

function stateOf({ files, missing, problem }: Omit<Wired, "everyTool">, observed: boolean): AgentStatus["state"] {
  if (problem) return "unreadable";
  if (files.length === 0) return "not_installed";
  if (missing.length > 0) return "incomplete";
  return observed ? "observed" : "configured";
}

/** The hooks that run in this checkout: its own, and the user's if they serve it. */
export function wiringHere({ top, commonDirectory, variables }: Workspace, provider: Provider): Wired {
  if (!servesAgent(commonDirectory, variables, provider.name)) return readWiring(top, provider);
  const { hooks, server } = provider.user.files(variables);
  const wired = readWiring(top, provider, [hooks, ...hookFiles(provider)]);
  const files = wired.files.map((file) => withTilde(file, variables));
  return { ...wired, files, mcp: wired.mcp || holdsUserServer(server) };
}

function agentStatus(workspace: Workspace, provider: Provider): AgentStatus {
  const { everyTool: _, ...found } = wiringHere(workspace, provider);
  const wired = { ...found, missing: found.missing.filter((event) => !provider.wiring.later?.includes(event)) };
  const last = lastEvent(workspace, provider);
  // It came through hooks that `setup` has since replaced, and the new ones may still await approval. Its time is in
  // whole seconds.
  const isOutdated = !found.files.some((file) => hookFiles(provider).includes(file))
    && Date.parse(last?.at ?? "") + 1000 <= (setUpAt(workspace.commonDirectory) ?? 0);
  const last_event = isOutdated ? undefined : last;
  return { provider: provider.name, state: stateOf(wired, last_event !== undefined), ...wired, last_event };
}

export const agentStatuses = (workspace: Workspace): AgentStatus[] =>
  PROVIDERS.map((provider) => agentStatus(workspace, provider));
