// Finds which of our hooks an agent's settings hold, and whether the agent has ever run one.
import { join } from "node:path";
import { asFailure } from "../../core/failure.ts";
import type { AgentStatus } from "../../core/results/health.ts";
import type { Checkout } from "../../host/checkout.ts";
import { readText } from "../../host/files.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { firstText, type Provider } from "../../providers/provider.ts";
import { hearsFewTools, hookedEvents } from "../../providers/settings/hooks.ts";
import { hasServer } from "../../providers/settings/server.ts";
import { hookFiles } from "./choose-agents.ts";

interface Wired extends Pick<AgentStatus, "files" | "missing" | "mcp" | "problem"> {
  /** A hook runs after every tool, and not only after those that keep the to-do list. */
  everyTool: boolean;
}

export function inspect(top: string, provider: Provider, files = hookFiles(provider)): Wired {
  const { events, serverFile, tools } = provider.wiring;
  const wired: Wired = { files: [], missing: Object.keys(events), mcp: false, everyTool: false };
  const ours = (file: string): string | undefined => {
    const text = readText(join(top, file));
    return text?.includes("majordomus") ? text : undefined;
  };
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

function lastEvent({ state }: Checkout, { name }: Provider): AgentStatus["last_event"] {
  for (const entry of entriesHolding(state, `"provider":"${name}"`)) {
    if (!entry.event.startsWith("provider.event.")) continue;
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

export function agentStatus(checkout: Checkout, provider: Provider): AgentStatus {
  const { everyTool: _, ...found } = inspect(checkout.top, provider);
  const wired = { ...found, missing: found.missing.filter((event) => !provider.wiring.later?.includes(event)) };
  const last_event = lastEvent(checkout, provider);
  return { provider: provider.name, state: stateOf(wired, last_event !== undefined), ...wired, last_event };
}
