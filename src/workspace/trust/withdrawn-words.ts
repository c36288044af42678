// What this checkout wrote, and has since withdrawn. It stays in local state, and goes into no later record.
import type { Decision } from "../../core/record/format.ts";
import { decisionViews } from "../../core/state/decision-views.ts";
import { textField } from "../../core/state/fields.ts";
import { findWithdrawals, type Withdrawals } from "../../core/state/ledger.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import { amendedWithdrawn } from "../../host/trust/amendments.ts";
import { readContinuity } from "../state/continuity.ts";
import { ledgerLines } from "../state/ledger-archive.ts";
import { hasEntryOfType } from "../state/ledger.ts";
import { isDerived, isEnding, type Note, readNote } from "../state/notes.ts";
import { FOLLOWS } from "../state/resolution.ts";
import { type NoteTrust, WORDLESS } from "./resumed-words.ts";

/** The field of a derived handover that says how many withdrawals it was made without. */
const WITHDRAWALS = "withdrawals";

export class WithdrawnWords {
  readonly #checkout: Checkout;
  readonly #found: Withdrawals;

  static async read(env: Environment): Promise<WithdrawnWords> {
    const checkout = await env.checkout();
    const { branches, published = {} } = readContinuity(checkout.state);
    const hasPublished = Object.keys(published).length > 0 || hasEntryOfType(checkout.state, "continuity.published");
    if (!hasPublished) return new WithdrawnWords(checkout);
    const withdrawn = amendedWithdrawn(...await Promise.all([env.config(), readDeclarations(checkout)]));
    if (withdrawn.size === 0) return new WithdrawnWords(checkout);
    const logged = [...ledgerLines(checkout.state)].flatMap(({ entry }) => entry ?? []);
    // A kill or a power cut can lose a publication's line of the ledger.
    const unlogged = Object.entries(branches)
      .filter(([, { record, via }]) => via === "published" && !logged.some((entry) => entry.record === record))
      .map(([branch, { record }]) => ({ event: "continuity.published", branch, record, handover: published[branch] }));
    return new WithdrawnWords(checkout, findWithdrawals([...unlogged, ...logged], withdrawn));
  }

  constructor(checkout: Checkout, found = findWithdrawals([], new Set())) {
    this.#checkout = checkout;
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
export const withdrawnIfKnown = (env: Environment): Promise<WithdrawnWords> =>
  WithdrawnWords.read(env).catch(async () => new WithdrawnWords(await env.checkout()));

/** Whether a new handover may take words from this one: its work goes on, it stands, and its author still counts. */
export async function mayRepeat(note: Note, withdrawn: WithdrawnWords, trust: NoteTrust): Promise<boolean> {
  return !isEnding(note) && !withdrawn.hasNote(note) && !(await trust.of(note)).withheld;
}
