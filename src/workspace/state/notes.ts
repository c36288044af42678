// Handovers and checkpoints: Markdown files with front matter, written once.
import { type Fields, formatFrontMatter, parseFrontMatter, textField } from "../../core/state/fields.ts";
import { markOf } from "../../core/state/progress.ts";
import { byteLength } from "../../core/text.ts";
import { fileStamp, timestamp } from "../../core/time.ts";
import { type Checkout, DETACHED, namesOfBranch, NO_COMMIT } from "../../host/checkout.ts";
import { randomHex } from "../../host/files.ts";
import { statePath } from "../../host/state-directory.ts";
import { entriesHolding, type LedgerEntry } from "./ledger.ts";

export type NoteKind = "handover" | "checkpoint";

export interface Note {
  name: string;
  /** Relative to the repository. */
  path: string;
  fields: Fields;
  body: string;
  /** The ledger line that lists it. */
  entry?: LedgerEntry;
}

export const branchKey = (branch: string): string => branch.replace(/[^A-Za-z0-9._-]/g, "-").slice(0, 64);

/** Whether it arrived from another machine by a resume. */
export const isCarried = (note: Note): boolean => "continuity_record" in note.fields;

export interface Draft {
  body: string;
  task?: { id: string; profile?: string };
  owner: string;
  changed: string[];
  /** Replaces or adds front matter. */
  fields?: Record<string, string | undefined>;
}

const MOST_PATHS = 200;
const MOST_PATH_BYTES = 16 * 1024;

/** A checkout may have tens of thousands of untracked files, and every note would repeat them. */
function firstPaths(changed: string[]): string[] {
  let bytes = 0;
  return changed.slice(0, MOST_PATHS).filter((path) => (bytes += byteLength(JSON.stringify(path))) <= MOST_PATH_BYTES);
}

/** Writes the file. The caller then lists it in the ledger as `handover_path` or `checkpoint_path`. */
export function writeNote(checkout: Checkout, kind: NoteKind, now: Date, draft: Draft, givenName?: string): Note {
  const { branch = DETACHED, head = NO_COMMIT } = checkout;
  const name = givenName ?? `${fileStamp(now)}--${branchKey(branch)}--${head.slice(0, 7)}--${randomHex(16)}.md`;
  const listed = firstPaths(draft.changed);
  const text = formatFrontMatter({
    schema_version: "1",
    created_at: timestamp(now),
    task_id: draft.task?.id ?? "none",
    profile: draft.task?.profile ?? "none",
    owner: draft.owner,
    repository_id: checkout.commonDirectory,
    worktree: checkout.top,
    branch,
    head,
    working_tree: draft.changed.length > 0 ? "dirty" : "clean",
    changed_files: listed,
    ...listed.length < draft.changed.length
      && { changed_total: String(draft.changed.length), changed_mark: markOf(draft.changed) },
    ...draft.fields,
  }, draft.body);
  checkout.state.create(`${kind}s/${name}`, text);
  return { name, path: statePath(`${kind}s/${name}`), ...parseFrontMatter(text)! };
}

/** Another handover with the same front matter, and so of the same commit and time. The caller lists it in the ledger. */
export function copyNote({ state }: Checkout, { name: original, fields }: Note, now: Date, body: string): Note {
  const name = original.replace(/^\w+/, fileStamp(now)).replace(/\w*\.md$/, `${randomHex(16)}.md`);
  state.create(`handovers/${name}`, formatFrontMatter(fields, body));
  return { name, path: statePath(`handovers/${name}`), fields, body };
}

export type OnDamaged = (path: string) => void;

/** Undefined when the file is absent or damaged. */
export function readNote(checkout: Checkout, kind: NoteKind, name: string, onDamaged?: OnDamaged): Note | undefined {
  const text = checkout.state.read(`${kind}s/${name}`);
  if (text === undefined) return undefined;
  const path = statePath(`${kind}s/${name}`);
  const parsed = parseFrontMatter(text);
  if (parsed && textField(parsed.fields, "branch") && parsed.body.trim()) return { name, path, ...parsed };
  onDamaged?.(path);
  return undefined;
}

/**
 * The notes of this branch, latest first and read one at a time: those that the ledger lists, in its order and
 * wherever the checkout was when it wrote them, then the rest by name, this worktree's ahead of any other's.
 */
export function* notesOnBranch(checkout: Checkout, kind: NoteKind, onDamaged?: OnDamaged): Generator<Note> {
  const { branch = DETACHED, state } = checkout;
  // A file keeps its name when its branch is renamed.
  const keys = namesOfBranch(checkout).map((name) => `--${branchKey(name)}--`);
  const seen = new Set<string>();
  const read = (name: string): Note | undefined => {
    if (seen.has(name) || !keys.some((key) => name.includes(key))) return undefined;
    seen.add(name);
    const note = readNote(checkout, kind, name, onDamaged);
    return note?.fields.branch === branch ? note : undefined;
  };
  for (const key of keys) {
    for (const entry of entriesHolding(state, key)) {
      const note = read(String(entry[`${kind}_path`]).split("/").at(-1)!);
      if (note) yield { ...note, entry };
    }
  }
  const others: Note[] = [];
  for (const name of state.list(`${kind}s`).reverse()) {
    const note = read(name);
    if (note && (note.fields.worktree === checkout.top || isCarried(note))) yield note;
    else if (note) others.push(note);
  }
  if (checkout.branch !== undefined) yield* others;
}

/** Whether it is the last handover of its work, which `done` writes. */
export const isEnding = (note: Note): boolean => note.fields.done === "true";

/** The field of a written handover whose Objective was taken from the handover before it. */
export const BORROWS_OBJECTIVE = "borrows_objective";

export const isDerived = (note: Note): boolean => note.fields.derived === "true";

/** The note that a ledger line lists, if someone wrote it in this checkout. */
export function authoredIn(checkout: Checkout, kind: NoteKind, entry: LedgerEntry): Note | undefined {
  const path = entry[`${kind}_path`];
  const note = typeof path === "string" ? readNote(checkout, kind, path.split("/").at(-1)!) : undefined;
  return note && !isDerived(note) && !isCarried(note) ? note : undefined;
}

/** When its words were written. A derived handover that repeats a Next Action is as old as that is. */
export const writtenAt = ({ fields }: Note): string | undefined =>
  textField(fields, "authored_at") ?? textField(fields, "created_at");

/** The commit at which its words were written, which for a derived or resumed handover may be before its own. */
export const writtenOn = ({ fields }: Note): string | undefined =>
  textField(fields, "authored_head") ?? textField(fields, "head");
