// Labels a note with how its commit relates to HEAD, how old it is, and whether its signer is still trusted.
import { derivedParts, observationsIn } from "../../core/briefing/derived-parts.ts";
import { ageOf, type Evidence, type Quotable } from "../../core/briefing/facts.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { textField } from "../../core/state/fields.ts";
import { isDerived, isResumed, type Note, writtenAt, writtenOn } from "../../workspace/state/notes.ts";
import { type Resolution, spokenBy } from "../../workspace/state/resolution.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { divergenceOf, type Workspace } from "../../workspace/workspace.ts";

/** What can still be shown of a note whose text is withheld: the facts from git, if this clone derived it. */
const observedIn = (note: Note): string => isResumed(note) ? "" : observationsIn(note.body);

export class Labeller {
  readonly trust: WordsTrust;
  readonly #workspace: Workspace;
  readonly #now: Date;
  readonly #policy: Policy;
  /** Notes often share a commit, and each new one costs a git process. */
  readonly #known = new Map<string, Promise<Quotable["divergence"]>>();

  constructor(workspace: Workspace, policy: Policy) {
    this.trust = new WordsTrust(workspace);
    this.#workspace = workspace;
    this.#now = workspace.now();
    this.#policy = policy;
  }

  /** A derived handover may repeat older words, so by default the time and commit are those of the words. */
  async label(note: Note, created_at = writtenAt(note), head = writtenOn(note)): Promise<Quotable> {
    const branch = textField(note.fields, "branch");
    const place = `${branch} ${head}`;
    if (!this.#known.has(place)) this.#known.set(place, divergenceOf(this.#workspace, { branch, head }));
    const [divergence, { trust, withheld }] = await Promise.all([this.#known.get(place)!, this.trust.of(note)]);
    const parts = isDerived(note) || isResumed(note) ? derivedParts(note.body) : undefined;
    const stateAt = parts?.state?.created_at;
    return {
      path: note.path,
      // A shallow clone lacks the history to prove that a commit is not an ancestor.
      divergence: divergence === "diverged" && this.#workspace.shallow ? "unknown" : divergence,
      ...ageOf(created_at, this.#now, this.#policy),
      derived: isDerived(note) || parts !== undefined,
      created_at,
      device: note.resumedFrom?.device,
      trust,
      withheld,
      body: withheld ? observedIn(note) : note.body,
      stateAge: stateAt === undefined ? undefined : ageOf(stateAt, this.#now, this.#policy),
    };
  }

  async evidence(found: Resolution | undefined): Promise<Evidence | undefined> {
    if (!found) return undefined;
    const { latest, authored } = found;
    const isLater = authored !== undefined && latest !== authored;
    const [record, since] = await Promise.all([
      this.label(spokenBy(found)),
      // Of a later derived note only the observations are quoted, so it is labelled by its own time and commit.
      isLater
        ? this.label(latest, textField(latest.fields, "created_at"), textField(latest.fields, "head"))
        : undefined,
    ]);
    return { record, since };
  }
}
