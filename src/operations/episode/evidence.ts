// Gives a note its two labels.
import type { Evidence, Quotable } from "../../core/briefing/facts.ts";
import { ageOf } from "../../core/briefing/freshness.ts";
import { textField } from "../../core/local/fields.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import type { Checkout } from "../../host/checkout.ts";
import { divergenceOf } from "../../host/git/divergence.ts";
import { isCarried, isDerived, type Note, writtenAt } from "../../host/state/notes.ts";
import { type Resolution, spokenBy } from "../../host/state/resolution.ts";

export class Labeller {
  readonly #checkout: Checkout;
  readonly #now: Date;
  readonly #policy: Policy;
  /** Notes often share a commit, and each new one costs a git process. */
  readonly #known = new Map<string, Promise<Quotable["divergence"]>>();

  constructor(checkout: Checkout, now: Date, policy: Policy) {
    this.#checkout = checkout;
    this.#now = now;
    this.#policy = policy;
  }

  async label(note: Note, created_at = writtenAt(note)): Promise<Quotable> {
    const [branch, head] = ["branch", "head"].map((key) => textField(note.fields, key));
    const place = `${branch} ${head}`;
    if (!this.#known.has(place)) this.#known.set(place, divergenceOf(this.#checkout, { branch, head }));
    const divergence = await this.#known.get(place)!;
    return {
      path: note.path,
      // A cut history cannot show that a commit is no ancestor.
      divergence: divergence === "diverged" && this.#checkout.shallow ? "unknown" : divergence,
      ...ageOf(created_at, this.#now, this.#policy),
      derived: isDerived(note),
      created_at,
      device: isCarried(note) ? textField(note.fields, "continuity_device") ?? "unknown" : undefined,
      trust: textField(note.fields, "continuity_trust"),
      body: note.body,
    };
  }

  async evidence(found: Resolution | undefined): Promise<Evidence | undefined> {
    if (!found) return undefined;
    const { latest, authored } = found;
    const isLater = authored !== undefined && latest !== authored;
    const [record, since] = await Promise.all([
      this.label(spokenBy(found)),
      // Only its own observations are quoted, and those are as old as the note.
      isLater ? this.label(latest, textField(latest.fields, "created_at")) : undefined,
    ]);
    return { record, since };
  }
}
