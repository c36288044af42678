// What this checkout wrote, and has since withdrawn. It stays in local state, and goes into no later record.
import type { Decision } from "../../core/record/format.ts";
import { decisionViews } from "../../core/state/decision-views.ts";
import { textField } from "../../core/state/fields.ts";
import { findWithdrawals, type LedgerEvent, type Withdrawals } from "../../core/state/ledger.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import { amendedWithdrawn } from "../../host/trust/amendments.ts";
import { readContinuity } from "../state/continuity.ts";
import { logEvent } from "../state/episodes.ts";
import { hasEntryOfType, wholeLedger } from "../state/ledger.ts";
import { isDerived, isOfEndedWork, type Note, readNote } from "../state/notes.ts";
import { FOLLOWS } from "../state/resolution.ts";
import type { Workspace } from "../workspace.ts";
import { WORDLESS, type WordsTrust } from "./resumed-words.ts";

/** The field of a derived handover that says how many withdrawals it was made without. */
const WITHDRAWALS = "withdrawals";

/** The withdrawn positions that have no line in the ledger. An autosave gets none, and a kill can lose any other. */
function unlogged(
  { state }: Workspace,
  withdrawn: { has(record: string): boolean },
): (LedgerEvent & { branch: string })[] {
  const { branches, published = {} } = readContinuity(state);
  return Object.entries(branches)
    .filter(([, { record, via }]) =>
      via === "published" && withdrawn.has(record) && !wholeLedger(state).some((entry) => entry.record === record)
    )
    .map(([branch, { record, at: ts }]) => ({
      event: "continuity.published",
      ts,
      branch,
      record,
      handover: published[branch],
    }));
}

/** Gives them their line, so that what is written from now on is known to be no part of them. */
export function logWithdrawnSaves(workspace: Workspace, withdrawn: { has(record: string): boolean }): void {
  for (const entry of unlogged(workspace, withdrawn)) logEvent({ ...workspace, stateKey: entry.branch }, entry);
}

export class WithdrawnWords {
  readonly #checkout: Workspace;
  readonly #found: Withdrawals;

  static async read(workspace: Workspace): Promise<WithdrawnWords> {
    const { published = {} } = readContinuity(workspace.state);
    const hasPublished = Object.keys(published).length > 0 || hasEntryOfType(workspace.state, "continuity.published");
    if (!hasPublished) return new WithdrawnWords(workspace);
    const withdrawn = amendedWithdrawn(...await Promise.all([workspace.config, readDeclarations(workspace)]));
    if (withdrawn.size === 0) return new WithdrawnWords(workspace);
    const logged = wholeLedger(workspace.state);
    return new WithdrawnWords(workspace, findWithdrawals([...unlogged(workspace, withdrawn), ...logged], withdrawn));
  }

  constructor(workspace: Workspace, found = findWithdrawals([], new Set())) {
    this.#checkout = workspace;
    this.#found = found;
  }

  /** For the front matter of a handover that is derived now. */
  get fields(): Record<string, string> {
    return this.#found.count > 0 ? { [WITHDRAWALS]: String(this.#found.count) } : {};
  }

  /** Whether the note was withdrawn, or repeats one that was. */
  hasNote(note: Note, depth = 2): boolean {
    if (this.#found.count === 0) return false;
    const follows = depth > 0 && isDerived(note) && !note.fields[WORDLESS] && textField(note.fields, FOLLOWS);
    const source = follows && readNote(this.#checkout, "handover", follows);
    return this.#found.has("note", note.name) || !!source && this.hasNote(source, depth - 1);
  }

  /** A handover that was derived before a withdrawal may quote anything that the record held. */
  bars(note: Note): boolean {
    return this.hasNote(note) || isDerived(note) && Number(note.fields[WITHDRAWALS] ?? 0) < this.#found.count;
  }

  hasQuestion(text: string): boolean {
    return this.#found.has("question", text);
  }

  /** A record holds all the quotations that its branch has, so any that is older than a withdrawn one may be in it. */
  hasQuote(branch: string | undefined, at: string): boolean {
    return Date.parse(at) < Date.parse(this.#found.lastAt.get(branch) ?? "") + 1000;
  }

  /** An agent's to-do list was in the records of its episode. */
  hasStepsOf(episode: string): boolean {
    return this.#found.has("episode", episode);
  }

  taskUnlessWithdrawn<T extends { id: string }>(task: T | undefined): T | undefined {
    return this.#found.has("task", task?.id) ? undefined : task;
  }

  otherDecisions(log: Decision[]): Decision[] {
    const views = this.#found.count > 0 ? decisionViews(log) : [];
    return log.filter((_, at) =>
      ![views[at]?.title, views[at]?.supersedes].some((title) => this.#found.has("decision", title))
    );
  }
}

/** For a note that is only saved: what cannot be read here stops its publication later. */
export const withdrawnIfKnown = (workspace: Workspace): Promise<WithdrawnWords> =>
  WithdrawnWords.read(workspace).catch(() => new WithdrawnWords(workspace));

/** Whether a new handover may take words from this one: its work goes on, it stands, and its author still counts. */
export async function mayRepeat(note: Note, withdrawn: WithdrawnWords, trust: WordsTrust): Promise<boolean> {
  return !isOfEndedWork(note) && !withdrawn.hasNote(note) && !(await trust.of(note)).withheld;
}
