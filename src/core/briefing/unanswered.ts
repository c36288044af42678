// Finds the agents' hook events that the ledger shows as received, with neither their effect nor a reason for having
// none.
import type { LedgerEntry } from "../state/ledger.ts";

/** By provider event, the ledger event of the record that it should cause. */
const CAUSES = new Map([["start", "session.started"], ["compact", "task.checkpoint"], ["end", "task.handed_over"]]);

interface Unanswered {
  event: string;
  /** How many have arrived since the last one that was answered. */
  count: number;
  since?: string;
  /** The last failure that the ledger gives for them. */
  failure?: string;
}

/** Whether a receipt should cause a record. A start keeps an open episode, and an end needs one. */
function expectsRecord({ provider_event, provider_session, session }: LedgerEntry, begun: Set<unknown>): boolean {
  if (provider_event === "start") return session === undefined && !begun.has(provider_session);
  return provider_event !== "end" || session !== undefined || begun.has(provider_session);
}

/** `ledger` is oldest first. Only the latest run counts, so a fault that has been mended clears itself. */
export function unansweredEvents(ledger: LedgerEntry[]): Unanswered[] {
  const waiting = new Map<string, Unanswered>();
  const begun = new Set<unknown>();
  const sessions = new Map<unknown, unknown>();
  for (const line of ledger) {
    const event = String(line.provider_event);
    const run = waiting.get(event);
    if (line.event === "provider.event.received" && CAUSES.has(event)) {
      if (expectsRecord(line, begun)) {
        waiting.set(event, { since: line.ts, ...run, event, count: (run?.count ?? 0) + 1 });
      }
      if (event === "start") begun.add(line.provider_session);
      if (event === "end") begun.delete(line.provider_session);
    }
    if (line.event === "provider.event.failed" && run) run.failure = String(line.reason);
    if (line.event === "provider.event.skipped") {
      waiting.delete(event);
      if (event === "start" && line.session === undefined) begun.delete(line.provider_session);
    }
    if (line.event === "session.started") sessions.set(line.session, line.provider_session);
    if (line.event === "session.closed") begun.delete(sessions.get(line.session));
    for (const [cause, effect] of CAUSES) if (line.event === effect) waiting.delete(cause);
  }
  return [...waiting.values()];
}
