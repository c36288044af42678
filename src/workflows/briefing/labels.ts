// Labels a note with how its commit relates to HEAD, how old it is, and whether its signer is still trusted.
import { looksDerived, observationsIn } from "../../core/briefing/derived.ts";
import type { Evidence, Quotable } from "../../core/briefing/facts.ts";
import { ageOf } from "../../core/briefing/freshness.ts";
import { textField } from "../../core/notes/fields.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { divergenceOf } from "../../host/git/ancestry.ts";
import { isCarried, isDerived, type Note, writtenAt, writtenOn } from "../../host/state/notes.ts";
import { type Resolution, spokenBy } from "../../host/state/resolution.ts";
import { NoteTrust } from "../../host/trust/notes.ts";

/** What can still be shown of a note whose text is withheld: the facts from git, if this clone derived it. */
const observedIn = (note: Note): string => isCarried(note) ? "" : observationsIn(note.body);

export class Labeller {
  readonly trust: NoteTrust;
  readonly #checkout: Checkout;
  readonly #now: Date;
  readonly #policy: Policy;
  /** Notes often share a commit, and each new one costs a git process. */
  readonly #known = new Map<string, Promise<Quotable["divergence"]>>();

  constructor(env: Environment, checkout: Checkout, policy: Policy) {
    this.trust = new NoteTrust(env);
    this.#checkout = checkout;
    this.#now = env.now();
    this.#policy = policy;
  }

  /** By default the labels are those of its words, which a derived handover may have from an earlier commit. */
  async label(note: Note, created_at = writtenAt(note), head = writtenOn(note)): Promise<Quotable> {
    const branch = textField(note.fields, "branch");
    const place = `${branch} ${head}`;
    if (!this.#known.has(place)) this.#known.set(place, divergenceOf(this.#checkout, { branch, head }));
    const [divergence, { trust, withheld }] = await Promise.all([this.#known.get(place)!, this.trust.of(note)]);
    return {
      path: note.path,
      // A cut history cannot show that a commit is no ancestor.
      divergence: divergence === "diverged" && this.#checkout.shallow ? "unknown" : divergence,
      ...ageOf(created_at, this.#now, this.#policy),
      derived: isDerived(note) || isCarried(note) && looksDerived(note.body),
      created_at,
      device: isCarried(note) ? textField(note.fields, "continuity_device") ?? "unknown" : undefined,
      trust,
      withheld,
      body: withheld ? observedIn(note) : note.body,
    };
  }

  async evidence(found: Resolution | undefined): Promise<Evidence | undefined> {
    if (!found) return undefined;
    const { latest, authored } = found;
    const isLater = authored !== undefined && latest !== authored;
    const [record, since] = await Promise.all([
      this.label(spokenBy(found)),
      // Only its own observations are quoted, and those are as old as the note.
      isLater
        ? this.label(latest, textField(latest.fields, "created_at"), textField(latest.fields, "head"))
        : undefined,
    ]);
    return { record, since };
  }
}
