// ledger.jsonl: what happened in this checkout, in order. That order, never a clock, says which record is latest.
import { Failure } from "../../core/failure.ts";
import type { EventType, LedgerEvent } from "../../core/state/ledger.ts";
import { NOT_UTF8 } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { VERSION } from "../../core/version.ts";
import { type Checkout, DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import { type StateDirectory, statePath } from "../../host/state-directory.ts";

export const LEDGER = "ledger.jsonl";

/** A line as it is read. Another release or an editor may have written it, so only `event` is sure to be there. */
export interface LedgerEntry {
  event: string;
  ts?: string;
  head?: string;
  branch?: string;
  session?: string;
  task_id?: string;
  [member: string]: unknown;
}

export function appendEntry(checkout: Checkout, now: Date, { event, session, task_id, ...members }: LedgerEvent): void {
  const { head = NO_COMMIT, branch = DETACHED } = checkout;
  const entry = { ts: timestamp(now), event, head, branch, by: `majordomus/${VERSION}`, session, task_id, ...members };
  checkout.state.append(LEDGER, `${JSON.stringify(entry)}\n`);
}

/** Undefined for a torn or foreign line. */
export function parseEntry(line: string): LedgerEntry | undefined {
  try {
    const entry = JSON.parse(line);
    return typeof entry.event === "string" ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** The entries whose line holds `text`, newest first. Only those lines are parsed, so a long ledger costs little. */
export function* entriesHolding(state: StateDirectory, text: string): Generator<LedgerEntry> {
  for (const block of state.blocksFromEnd(LEDGER)) {
    for (let before = block.length; before > 0;) {
      const found = block.lastIndexOf(text, before - 1);
      if (found < 0) break;
      const end = block.indexOf(10, found);
      before = block.lastIndexOf(10, found) + 1;
      const entry = parseEntry(block.toString("utf8", before, end < 0 ? undefined : end));
      if (entry) yield entry;
    }
  }
}

/** The entries of one type, newest first. */
export function* entriesOfType(state: StateDirectory, type: EventType): Generator<LedgerEntry> {
  for (const entry of entriesHolding(state, `"${type}"`)) if (entry.event === type) yield entry;
}

export const hasEntryOfType = (state: StateDirectory, type: EventType): boolean =>
  !entriesOfType(state, type).next().done;

/**
 * The decisions or the questions as text. A file that a power cut has blanked must not pass for one with no entries.
 * `event` is what the ledger calls an entry being added.
 */
export function readMarkdownLog(state: StateDirectory, name: string, event: EventType): string {
  const text = state.read(name);
  const isEmptied = text === "" && hasEntryOfType(state, event);
  if (!isEmptied && !text?.includes("\0")) return text ?? "";
  const cause = isEmptied ? "the file is empty, although entries were added to it" : NOT_UTF8;
  const remedy = `Mend it, or move it away to start afresh. majordomus history --event ${
    event.split(".")[0]
  } lists what was added.`;
  throw new Failure("internal", "state_damaged", `${statePath(name)}: ${cause}. ${remedy}`);
}
