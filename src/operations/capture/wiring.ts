// What an agent's settings in a checkout hold of ours, and whether the agent has ever run it.
import { join } from "node:path";
import * as v from "valibot";
import { asFailure } from "../../core/failure.ts";
import type { Checkout } from "../../host/checkout.ts";
import { readText } from "../../host/files.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { firstText, type Provider } from "../../providers/provider.ts";
import { hookedEvents } from "../../providers/settings/hooks.ts";
import { hasServer } from "../../providers/settings/server.ts";
import { hookFiles } from "./choice.ts";

const maybe = v.optional(v.string());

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
  problem: maybe,
  last_event: v.optional(v.object({ event: v.string(), at: maybe, failure: maybe })),
});
export type AgentStatus = v.InferOutput<typeof AgentStatus>;

type Wired = Pick<AgentStatus, "files" | "missing" | "mcp" | "problem">;

export function inspect(top: string, provider: Provider): Wired {
  const { events, serverFile } = provider.wiring;
  const wired: Wired = { files: [], missing: Object.keys(events), mcp: false };
  const ours = (file: string): string | undefined => {
    const text = readText(join(top, file));
    return text?.includes("majordomus") ? text : undefined;
  };
  try {
    for (const file of hookFiles(provider)) {
      const hooked = hookedEvents(provider, file, ours(file));
      if (hooked.length > 0) wired.files.push(file);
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

function stateOf({ files, missing, problem }: Wired, observed: boolean): AgentStatus["state"] {
  if (problem) return "unreadable";
  if (files.length === 0) return "not_installed";
  if (missing.length > 0) return "incomplete";
  return observed ? "observed" : "configured";
}

export function agentStatus(checkout: Checkout, provider: Provider): AgentStatus {
  const wired = inspect(checkout.top, provider);
  const last_event = lastEvent(checkout, provider);
  return { provider: provider.name, state: stateOf(wired, last_event !== undefined), ...wired, last_event };
}
