// `/clear` ends an agent's session and starts another in the same window. No payload links the two, but the ledger
// shows the one end directly before the other start.
import { StateDirectory } from "./directory.ts";
import { entriesOf } from "./episodes.ts";
import { entriesHolding, type LedgerEntry } from "./ledger.ts";

const MOST_CLEARS = 20;
/** An end that is longer ago than this belongs to a window that was closed. */
const CLEAR_MS = 60_000;

const isReceipt = (entry: LedgerEntry, event: string): boolean =>
  entry.event === "provider.event.received" && entry.provider_event === event;

/** The episode that was cleared to begin `episode`, if it began so. */
function clearedBefore(state: StateDirectory, episode: string): string | undefined {
  const began = [...entriesOf(state, episode)].at(-1);
  if (began?.event !== "session.started") return undefined;
  let start: LedgerEntry | undefined;
  let hasReachedBeginning = false;
  // Each other window that was cleared in between takes one of the ends for itself.
  let claimed = 0;
  for (const entry of entriesHolding(state, `"provider":${JSON.stringify(began.provider)}`)) {
    if (!hasReachedBeginning) hasReachedBeginning = entry.event === "session.started" && entry.session === episode;
    else if (Date.parse(began.ts ?? "") - Date.parse(entry.ts ?? "") > CLEAR_MS) break;
    else if (!start) {
      if (!isReceipt(entry, "start") || entry.provider_session !== began.provider_session) continue;
      if (entry.reason !== "clear") break;
      start = entry;
    } else if (isReceipt(entry, "start") && entry.reason === "clear") claimed++;
    // Codex gives `other` for every end.
    else if (isReceipt(entry, "end") && entry.session && /^(clear|other)$/.test(String(entry.reason))) {
      if (claimed-- === 0) return entry.session;
    }
  }
  return undefined;
}

/** An episode, then those that came before it in the same window. */
export function windowOf(state: StateDirectory, episode: string): string[] {
  const episodes = [episode];
  for (let id; episodes.length <= MOST_CLEARS && (id = clearedBefore(state, episodes.at(-1)!));) episodes.push(id);
  return episodes;
}
