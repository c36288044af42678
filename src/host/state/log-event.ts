import type { LedgerEvent } from "../../core/state/ledger.ts";
import type { Environment } from "../environment.ts";
import { currentEpisode } from "./episodes.ts";
import { keepBranchWork } from "./follow-branch.ts";
import { appendEntry } from "./ledger.ts";

/** Appends to the ledger under the episode that this command belongs to, unless the event names one. */
export async function logEvent(env: Environment, event: LedgerEvent): Promise<void> {
  const checkout = await env.checkout();
  appendEntry(checkout, env.now(), {
    ...event,
    session: event.session ?? currentEpisode(checkout.state, env.variables)?.id,
  });
  await keepBranchWork(checkout);
}

/** Who is at work, as state files record it. It never leaves the machine. */
export const ownerOf = ({ variables }: Environment): string => variables.USER || variables.USERNAME || "unknown";
