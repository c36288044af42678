// Tells whether any work was done since a handover or during an episode, so that an idle episode leaves no handover.
import { listField, textField } from "../../core/state/fields.ts";
import type { LedgerEntry } from "../../core/state/ledger.ts";
import { markOf, workAmong } from "../../core/state/progress.ts";
import { encoded, statsIfReadable } from "../../host/git/working-files.ts";
import { keepsQuotes } from "../../host/settings/personal.ts";
import { isInTurn, type TodoList } from "../../workspace/state/agent-sessions.ts";
import { markIfAutomatic } from "../../workspace/state/checkout-mark.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import type { Episode } from "../../workspace/state/episodes.ts";
import { entriesOfType, findEntries } from "../../workspace/state/ledger.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { authoredIn, isResumed, type Note, STEPS_AT } from "../../workspace/state/notes.ts";
import { quotesWrittenAt, readQuotes } from "../../workspace/state/quotes.ts";
import { isAtEnd, type Resolution } from "../../workspace/state/resolution.ts";
import {
  bearsOnWork,
  isDefaultBranch,
  isFromThisCheckout,
  isOnBranch,
  NO_COMMIT,
  type Workspace,
} from "../../workspace/workspace.ts";

const modified = ({ git }: Workspace, path: string): number | undefined => statsIfReadable(git, encoded(path))?.mtimeMs;

export const isOlder = (workspace: Workspace, path: string, time: Date): boolean =>
  (modified(workspace, path) ?? Infinity) < time.getTime() - 1000;

/** Whether a to-do list has changed since a handover took its words from that list, or was written or resumed. */
export function isListNewer(workspace: Workspace, { changed_at }: TodoList, note: Note | undefined): boolean {
  return !note || changed_at > (Number(note.fields[STEPS_AT]) || (workspace.state.modifiedAt(note.file) ?? 0));
}

export function treeChanged(workspace: Workspace, note: Note, changed: string[]): boolean {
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

function hasNewsAfter(workspace: Workspace, isStart: (entry: LedgerEntry) => boolean, counts = bearsOnWork): boolean {
  for (const entry of findEntries(workspace.state)) {
    if (isStart(entry)) break;
    // A task may go on to another branch, but a decision or a question that has none stays where it was made.
    const staysOnBranch = entry.task_id === undefined && (entry.decision ?? entry.question) !== undefined;
    if (!(staysOnBranch ? isOnBranch : counts)(workspace, entry)) continue;
    if (NEWS.test(entry.event) || authoredIn(workspace, "checkpoint", entry)) return true;
  }
  return false;
}

/** Whether a task, decision, question or written checkpoint is newer than the note. With no note, whether there is any. */
export function hasNewsSince(workspace: Workspace, note: Note | undefined): boolean {
  if (!note) return hasNewsAfter(workspace, () => false, isOnBranch);
  const { entry } = note;
  return entry !== undefined && hasNewsAfter(workspace, ({ handover_path }) => handover_path === entry.handover_path);
}

/** Whether hooks have changed the branch's quotations since its latest handover. Words alone reopen no ended work. */
export function hasNewQuotes(workspace: Workspace, found: Resolution | undefined): boolean {
  const { state, stateKey, config } = workspace;
  if (!keepsQuotes(config)) return false;
  const { quotes, is_settled, ended_with } = readQuotes(state, stateKey);
  if (is_settled || isAtEnd(found, ended_with)) return false;
  if (!found) return Boolean(quotes.first_request ?? quotes.request ?? quotes.plan);
  return quotesWrittenAt(state, stateKey) > (state.modifiedAt(found.latest.file) ?? 0);
}

/**
 * On the default branch an agent often makes a branch for a request, which takes the request along. Sent before the turn
 * has ended, it would stay on offer as work on the default branch.
 */
export const mayYetMove = (workspace: Workspace): boolean =>
  isDefaultBranch(workspace, workspace.stateKey) && isInTurn(workspace);

export function changedSince(workspace: Workspace, note: Note, changed: string[]): boolean {
  const headThen = isResumed(note) ? note.entry?.head ?? note.fields.head : note.fields.head;
  if (headThen !== (workspace.head ?? NO_COMMIT) || treeChanged(workspace, note, workAmong(changed))) return true;
  return hasNewsSince(workspace, note);
}

/** Code may be taken long after its words were resumed. The files are then newer than the note, and yet no work. */
export async function isOnlyTaken(workspace: Workspace, note: Note): Promise<boolean> {
  if (!isResumed(note) || hasNewsSince(workspace, note)) return false;
  const position = await new LenientReader().attempt(() =>
    readContinuity(workspace.state).branches[workspace.stateKey]
  );
  const here = position?.via === "resumed" ? position.here : undefined;
  const now = here && await markIfAutomatic(workspace);
  return !!now && now.head === here!.head && now.edits === here!.edits;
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
