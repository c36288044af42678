// Which handover or checkpoint speaks for this branch.
import { textField } from "../../core/state/fields.ts";
import { type Checkout, isOnBranch } from "../../host/checkout.ts";
import { entriesOf, windowOf } from "./episodes.ts";
import { entriesOfType, LEDGER } from "./ledger.ts";
import {
  isCarried,
  isDerived,
  isEnding,
  type Note,
  type NoteKind,
  notesOnBranch,
  type OnDamaged,
  readNote,
} from "./notes.ts";
import { STEPS_AT } from "./steps.ts";

export interface Resolution {
  /** The last one written, of any sort. */
  latest: Note;
  /** The last one that someone wrote or resumed. No derived note buries it. */
  authored?: Note;
  /** The one that this agent window wrote, if it wrote one and nothing was resumed afterwards. It comes before `authored`. */
  own?: Note;
}

/** A derived note names the last authored one, so that finding it takes no walk through thousands. */
export const FOLLOWS = "follows";
export const NOTHING = "none";

/** A note written while another was being derived is unknown to that one, so a few are read before any is believed. */
const READ_DIRECTLY = 4;

/** A derived handover whose Next Action comes from an agent's to-do list speaks as a written one does. */
const hasOwnWords = (note: Note): boolean => !isDerived(note) || STEPS_AT in note.fields;

function latestNotes(checkout: Checkout, kind: NoteKind, onDamaged?: OnDamaged): Resolution | undefined {
  const read: Note[] = [];
  for (const note of notesOnBranch(checkout, kind, onDamaged)) {
    read.push(note);
    const [latest] = read;
    if (hasOwnWords(note) || isCarried(note)) return { latest, authored: note };
    const follows = read.length === READ_DIRECTLY ? textField(latest.fields, FOLLOWS) : undefined;
    if (follows === NOTHING) return { latest };
    const authored = follows && readNote(checkout, kind, follows, onDamaged);
    if (authored) return { latest, authored };
  }
  return read.length > 0 ? { latest: read[0] } : undefined;
}

function ownNote(checkout: Checkout, kind: NoteKind, episode: string): Note | undefined {
  const entries = windowOf(checkout.state, episode).flatMap((id) => [...entriesOf(checkout.state, id)]);
  const written = new Set(entries.map((entry) => entry[`${kind}_path`]));
  written.delete(undefined);
  if (written.size === 0) return undefined;
  for (const note of notesOnBranch(checkout, kind)) {
    if (isCarried(note) || isEnding(note)) return undefined;
    if (written.delete(note.entry?.[`${kind}_path`]) && hasOwnWords(note)) return note;
    if (written.size === 0) return undefined;
  }
  return undefined;
}

/** The work that was resumed has gone further than any checkpoint written here before it. */
function sinceResume(checkout: Checkout, found: Resolution): Resolution | undefined {
  const { state } = checkout;
  for (const entry of entriesOfType(state, "continuity.resumed")) {
    if (!isOnBranch(checkout, entry)) continue;
    const ledger = state.bytes(LEDGER)!;
    const resumedAt = ledger.lastIndexOf(String(entry.handover_path));
    const later = (note?: Note): Note | undefined =>
      note && ledger.lastIndexOf(note.name) > resumedAt ? note : undefined;
    return later(found.latest) && { latest: found.latest, authored: later(found.authored), own: later(found.own) };
  }
  return found;
}

export function resolveNotes(
  checkout: Checkout,
  kind: NoteKind,
  episode: string | undefined,
  onDamaged?: OnDamaged,
): Resolution | undefined {
  const found = latestNotes(checkout, kind, onDamaged);
  if (!found?.authored) return found;
  const own = episode ? ownNote(checkout, kind, episode) : undefined;
  return kind === "checkpoint" ? sinceResume(checkout, { ...found, own }) : { ...found, own };
}

/** The note whose words count. */
export const spokenBy = ({ own, authored, latest }: Resolution): Note => own ?? authored ?? latest;
