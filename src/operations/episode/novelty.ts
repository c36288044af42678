// Whether anything has happened since a handover, so that idle episodes leave no pile of records.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { listField } from "../../core/local/fields.ts";
import { type Checkout, NO_COMMIT } from "../../host/checkout.ts";
import { ifPresent } from "../../host/files.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { authoredIn, isCarried, type Note } from "../../host/state/notes.ts";

export const TRACKED_ENVELOPES = ".ai/repo/sessions";

/** Closing an episode may write an envelope, which is no work of the next. */
const isWork = (path: string): boolean => !path.startsWith(`${TRACKED_ENVELOPES}/`);

function treeChanged({ top }: Checkout, note: Note, changed: string[]): boolean {
  const modified = (path: string): number | undefined => ifPresent(() => lstatSync(join(top, path)).mtimeMs);
  const recorded = new Set(listField(note.fields, "changed_files").filter(isWork));
  const written = modified(note.path) ?? 0;
  // A resumed handover lists the other machine's files.
  const isOtherList = changed.length !== recorded.size || changed.some((path) => !recorded.has(path));
  if (isOtherList && !isCarried(note)) return true;
  return changed.some((path) => (modified(path) ?? (recorded.has(path) ? 0 : Infinity)) > written);
}

const NEWS = /^(task\.(started|finished)|decision\.recorded|question\.(opened|resolved))$/;

function ledgerChanged(checkout: Checkout, note: Note): boolean {
  if (!note.entry) return false;
  for (const entry of entriesHolding(checkout.state, "\"event\"")) {
    if (entry.handover_path === note.entry.handover_path) break;
    if (NEWS.test(entry.event) || authoredIn(checkout, "checkpoint", entry)) return true;
  }
  return false;
}

export function changedSince(checkout: Checkout, note: Note, changed: string[]): boolean {
  const headThen = isCarried(note) ? note.entry?.head ?? note.fields.head : note.fields.head;
  return headThen !== (checkout.head ?? NO_COMMIT)
    || treeChanged(checkout, note, changed.filter(isWork))
    || ledgerChanged(checkout, note);
}
