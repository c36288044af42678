import type { Environment } from "../host/environment.ts";
import { currentEpisode } from "../host/state/episodes.ts";
import { appendEntry, type LedgerEntry } from "../host/state/ledger.ts";

/** Appends to the ledger under the episode that this command belongs to, unless the entry names one. */
export async function logEvent(env: Environment, entry: LedgerEntry): Promise<void> {
  const checkout = await env.checkout();
  appendEntry(checkout, env.now(), { session: currentEpisode(checkout.state, env.variables)?.id, ...entry });
}

/** Who is at work, as state files record it. It never leaves the machine. */
export const ownerOf = ({ variables }: Environment): string => variables.USER || variables.USERNAME || "unknown";
