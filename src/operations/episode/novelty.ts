// Whether anything has happened since a handover, so that idle episodes leave no pile of records.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { listField } from "../../core/local/fields.ts";
import { type Checkout, NO_COMMIT } from "../../host/checkout.ts";
import { ifPresent } from "../../host/files.ts";
import { entriesHolding } from "../../host/state/ledger.ts";
import { isCarried, isDerived, type Note, readNote } from "../../host/state/notes.ts";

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
  for (const { event, handover_path, checkpoint_path } of entriesHolding(checkout.state, "\"event\"")) {
    if (handover_path === note.entry.handover_path) break;
    const name = typeof checkpoint_path === "string" ? checkpoint_path.split("/").at(-1) : undefined;
    const checkpoint = name && readNote(checkout, "checkpoint", name);
    if (NEWS.test(event) || checkpoint && !isDerived(checkpoint)) return true;
  }
  return false;
}

export function changedSince(checkout: Checkout, note: Note, changed: string[]): boolean {
  const headThen = isCarried(note) ? note.entry?.head ?? note.fields.head : note.fields.head;
  return headThen !== (checkout.head ?? NO_COMMIT)
    || treeChanged(checkout, note, changed.filter(isWork))
    || ledgerChanged(checkout, note);
}
