// Tells whether any work was done since a handover or during an episode, so that an idle episode leaves no handover.
import { join } from "node:path";
import { listField, textField } from "../../core/state/fields.ts";
import { markOf, workAmong } from "../../core/state/progress.ts";
import { type Checkout, NO_COMMIT } from "../../host/checkout.ts";
import { modifiedAt } from "../../host/files.ts";
import { statePath } from "../../host/state-directory.ts";
import type { Episode } from "../../workspace/state/episodes.ts";
import { entriesHolding, hasEntryOfType, type LedgerEntry } from "../../workspace/state/ledger.ts";
import { authoredIn, isCarried, type Note } from "../../workspace/state/notes.ts";
import { type StepList, STEPS_AT } from "../../workspace/state/steps.ts";

const modified = ({ top }: Checkout, path: string): number | undefined => modifiedAt(join(top, path));

export const isOlder = (checkout: Checkout, path: string, time: Date): boolean =>
  (modified(checkout, path) ?? Infinity) < time.getTime() - 1000;

/** Whether a to-do list has changed since a handover took its words from that list, or was written or resumed. */
export function isListNewer(checkout: Checkout, { changed_at }: StepList, note: Note | undefined): boolean {
  return !note || changed_at > (Number(note.fields[STEPS_AT]) || (modified(checkout, note.path) ?? 0));
}

function treeChanged(checkout: Checkout, note: Note, changed: string[]): boolean {
  const recorded = new Set(workAmong(listField(note.fields, "changed_files")));
  const written = modified(checkout, note.path) ?? 0;
  // A resumed handover lists the other machine's files.
  const mark = textField(note.fields, "changed_mark");
  const isOtherList = mark
    ? mark !== markOf(changed)
    : changed.length !== recorded.size || changed.some((path) => !recorded.has(path));
  if (isOtherList && !isCarried(note)) return true;
  return changed.some((path) => (modified(checkout, path) ?? (mark || recorded.has(path) ? 0 : Infinity)) > written);
}

const NEWS = /^(task\.(started|finished)|decision\.recorded|question\.(opened|resolved))$/;

function hasNewsAfter(checkout: Checkout, isStart: (entry: LedgerEntry) => boolean): boolean {
  for (const entry of entriesHolding(checkout.state, "\"event\"")) {
    if (isStart(entry)) break;
    if (NEWS.test(entry.event) || authoredIn(checkout, "checkpoint", entry)) return true;
  }
  return false;
}

export function changedSince(checkout: Checkout, note: Note, changed: string[]): boolean {
  const headThen = isCarried(note) ? note.entry?.head ?? note.fields.head : note.fields.head;
  return headThen !== (checkout.head ?? NO_COMMIT)
    || treeChanged(checkout, note, workAmong(changed))
    || note.entry !== undefined
      && hasNewsAfter(checkout, ({ handover_path }) => handover_path === note.entry!.handover_path);
}

/** Whether anything was committed, edited or recorded while the episode was open. Its file dates its start. */
export function changedDuring(checkout: Checkout, { id, file, fields }: Episode, changed: string[]): boolean {
  const began = modified(checkout, statePath(file)) ?? 0;
  const mark = textField(fields, "start_changes");
  return fields.start_head !== (checkout.head ?? NO_COMMIT)
    // An episode that the first release opened has no mark, and may have done anything.
    || mark !== markOf(changed)
    || workAmong(changed).some((path) => (modified(checkout, path) ?? 0) > began)
    || hasNewsAfter(checkout, ({ event, session }) => event === "session.started" && session === id);
}

/**
 * Whether any episode has ended here. A background sync that finds none open then derives nothing, since the end hook
 * has already decided that.
 */
export const hasEndedEpisode = ({ state }: Checkout): boolean => hasEntryOfType(state, "session.closed");
