// Tells whether any work was done since a handover or during an episode, so that an idle episode leaves no handover.
import { join } from "node:path";
import { listField, textField } from "../../core/state/fields.ts";
import type { LedgerEntry } from "../../core/state/ledger.ts";
import { markOf, workAmong } from "../../core/state/progress.ts";
import { modifiedAt } from "../../host/files.ts";
import type { TodoList } from "../../workspace/state/agent-sessions.ts";
import type { Episode } from "../../workspace/state/episodes.ts";
import { entriesOfType, findEntries } from "../../workspace/state/ledger.ts";
import { authoredIn, isResumed, type Note, STEPS_AT } from "../../workspace/state/notes.ts";
import { bearsOnWork, isFromThisCheckout, isOnBranch, NO_COMMIT, type Workspace } from "../../workspace/workspace.ts";

const modified = ({ top }: Workspace, path: string): number | undefined => modifiedAt(join(top, path));

export const isOlder = (workspace: Workspace, path: string, time: Date): boolean =>
  (modified(workspace, path) ?? Infinity) < time.getTime() - 1000;

/** Whether a to-do list has changed since a handover took its words from that list, or was written or resumed. */
export function isListNewer(workspace: Workspace, { changed_at }: TodoList, note: Note | undefined): boolean {
  return !note || changed_at > (Number(note.fields[STEPS_AT]) || (workspace.state.modifiedAt(note.file) ?? 0));
}

function treeChanged(workspace: Workspace, note: Note, changed: string[]): boolean {
  const recorded = new Set(workAmong(listField(note.fields, "changed_files")));
  const written = workspace.state.modifiedAt(note.file) ?? 0;
  const mark = textField(note.fields, "changed_mark");
  const isOtherList = mark
    ? mark !== markOf(changed)
    : changed.length !== recorded.size || changed.some((path) => !recorded.has(path));
  // A resumed handover lists the other machine's files, so a different list proves nothing.
  if (isOtherList && !isResumed(note)) return true;
  return changed.some((path) => {
    const time = modified(workspace, path);
    // A deleted file has no time, so it counts only if the note's list cannot have included it.
    return time === undefined ? !mark && !recorded.has(path) : time > written;
  });
}

const NEWS = /^(task\.(started|finished)|decision\.recorded|question\.(opened|resolved))$/;

function hasNewsAfter(workspace: Workspace, isStart: (entry: LedgerEntry) => boolean): boolean {
  for (const entry of findEntries(workspace.state)) {
    if (isStart(entry)) break;
    // A task may go on to another branch, but a decision or a question that has none stays where it was made.
    const staysOnBranch = entry.task_id === undefined && (entry.decision ?? entry.question) !== undefined;
    if (!(staysOnBranch ? isOnBranch : bearsOnWork)(workspace, entry)) continue;
    if (NEWS.test(entry.event) || authoredIn(workspace, "checkpoint", entry)) return true;
  }
  return false;
}

export function changedSince(workspace: Workspace, note: Note, changed: string[]): boolean {
  const headThen = isResumed(note) ? note.entry?.head ?? note.fields.head : note.fields.head;
  if (headThen !== (workspace.head ?? NO_COMMIT) || treeChanged(workspace, note, workAmong(changed))) return true;
  const { entry } = note;
  return entry !== undefined && hasNewsAfter(workspace, ({ handover_path }) => handover_path === entry.handover_path);
}

/** Whether anything was committed, edited or recorded while the episode was open. Its file dates its start. */
export function changedDuring(workspace: Workspace, { id, file, fields }: Episode, changed: string[]): boolean {
  const began = workspace.checkoutState.modifiedAt(file) ?? 0;
  const mark = textField(fields, "start_changes");
  return fields.start_head !== (workspace.head ?? NO_COMMIT)
    // An episode with no checksum of its first changes counts as changed, since nothing is known of it.
    || mark !== markOf(changed)
    || workAmong(changed).some((path) => (modified(workspace, path) ?? 0) > began)
    || hasNewsAfter(workspace, ({ event, session }) => event === "session.started" && session === id);
}

/**
 * Whether any episode has ended in this checkout. A background sync that finds none open then derives nothing, since
 * the end hook has already decided that.
 */
export const hasEndedEpisode = (workspace: Workspace): boolean =>
  [...entriesOfType(workspace.state, "session.closed")].some((entry) => isFromThisCheckout(workspace, entry));
