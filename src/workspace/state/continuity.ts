// continuity.json: where each branch stands in the store, and what the last sync saw.
import * as v from "valibot";
import { HostRefusal } from "../../core/autosave/refusal.ts";
import type { WaitingOffer } from "../../core/briefing/facts.ts";
import { Failure } from "../../core/failure.ts";
import { LastSync, Locked, Position } from "../../core/lineage/views.ts";
import { Pushes } from "../../core/outlook/facts.ts";
import { Work } from "../../core/standing/work.ts";
import { plainLines } from "../../core/text.ts";
import { minutesSince } from "../../core/time.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { upgraded } from "./earlier-work.ts";

export const CONTINUITY = "continuity.json";
const SCHEMA = "majordomus-continuity-local/v1";

export const ContinuityState = v.looseObject({
  schema: v.literal(SCHEMA),
  branches: v.optional(v.record(v.string(), Position), {}),
  /** Their signers were trusted when this was written. */
  offers: v.optional(v.array(Work), []),
  /** How many more offers there are than `offers` lists. */
  more_offers: v.optional(v.number()),
  /** The other work that a briefing may speak of: each branch's own, and code that nobody has taken. */
  other_work: v.optional(v.array(Work)),
  /** Other people's work and how much more there is, what was handed to this person, and what they have handed over. */
  theirs: v.optional(v.array(Work)),
  more_theirs: v.optional(v.number()),
  handed: v.optional(v.array(Work)),
  given: v.optional(v.array(Work)),
  /** While there are offers: the age at which they are older work, and by branch when it was last worked on. */
  older_by: v.optional(v.object({ stale_minutes: v.number(), worked_at: v.record(v.string(), v.number()) })),
  /** By record, the remote on which a sync found its code, or its commit if it has no code. Empty for none. */
  found_on: v.optional(v.record(v.string(), v.string())),
  locked: v.optional(Locked),
  last_sync: v.optional(LastSync),
  host_refusal: v.optional(HostRefusal),
  /** `place` is a digest of the address and the ref that they went to. */
  pushes: v.optional(v.object({ place: v.string(), last: Pushes })),
  /** The folder whose state holds this file. */
  worktree: v.optional(v.string()),
  /** By branch, the name of the handover last published from it. */
  published: v.optional(v.record(v.string(), v.string())),
  /** Records of this device that the remote lacked when the store last moved. */
  pending: v.optional(v.number()),
  /** The other remotes that records were left for and have not reached. */
  waits_for: v.optional(v.array(v.string())),
  /** How many records in clear wait for a person to send or drop them. */
  held_back: v.optional(v.number()),
  /** With automatic sync on, the names of the trusted devices that cannot read what it sends. */
  left_out: v.optional(v.array(v.string())),
  /** By branch, the heading of the newest entry that the decision log had at the last publication. */
  last_decision: v.optional(v.record(v.string(), v.string())),
  /** The last publication that was refused, until one on its branch succeeds. */
  refusal: v.optional(
    v.looseObject({
      handover: v.string(),
      code: v.string(),
      message: v.string(),
      at: v.string(),
      branch: v.optional(v.string()),
    }),
  ),
});
export type ContinuityState = v.InferOutput<typeof ContinuityState>;

/** Checked, then used as parsed: valibot's copy would drop a branch named `constructor`. */
function parse(text: string): ContinuityState | undefined {
  try {
    const state = { branches: {}, offers: [], ...JSON.parse(plainLines(text)) };
    return v.is(ContinuityState, state) ? state as ContinuityState : undefined;
  } catch {
    return undefined;
  }
}

const emptyContinuity = (): ContinuityState => ({ schema: SCHEMA, branches: Object.create(null), offers: [] });

export function readContinuity(directory: StateDirectory): ContinuityState {
  const text = directory.read(CONTINUITY);
  const state = text === undefined ? emptyContinuity() : parse(text);
  if (state) return { ...upgraded(state), branches: Object.assign(Object.create(null), state.branches) };
  const cause = `${directory.pathOf(CONTINUITY)} is damaged, or is not ${SCHEMA}.`;
  throw new Failure(
    "internal",
    "state_damaged",
    `${cause} Mend it, or move it away and run majordomus continuity sync.`,
  );
}

/** The caller holds the `continuity` lock. */
export function writeContinuity(directory: StateDirectory, state: ContinuityState): void {
  directory.replace(CONTINUITY, `${JSON.stringify(state, null, 2)}\n`);
}

/** `state` with all that `source` has for one branch put under `branch`. */
export function withPositionOf(
  state: ContinuityState,
  branch: string,
  source: ContinuityState,
  sourceBranch: string,
): ContinuityState {
  const copied = <T>(into: Record<string, T> = {}, from: Record<string, T> = {}): Record<string, T> => {
    const entries = Object.entries(into).filter(([name]) =>
      name !== branch && (from !== into || name !== sourceBranch)
    );
    return Object.fromEntries([...entries, ...Object.hasOwn(from, sourceBranch) ? [[branch, from[sourceBranch]]] : []]);
  };
  const { record } = source.branches[sourceBranch];
  const offers = state.offers.filter((offer) => offer.record !== record);
  return {
    ...state,
    branches: copied(state.branches, source.branches),
    published: copied(state.published, source.published),
    last_decision: copied(state.last_decision, source.last_decision),
    offers,
  };
}

export const workStoodOn = ({ branches, other_work }: ContinuityState, key: string): Work | undefined =>
  other_work?.find(({ record }) => record === branches[key]?.record);

export function waitingOffer({ record, device, branch, task, published_at }: Work, now: Date): WaitingOffer {
  return { record, device, branch, task, age_minutes: minutesSince(published_at, now) };
}

/** The refusal that is left once a branch has published or resumed: only that of another branch. */
export const refusalAfter = ({ refusal }: ContinuityState, branch: string): ContinuityState["refusal"] =>
  (refusal?.branch ?? branch) === branch ? undefined : refusal;

/** What the remote declines, if it takes the rest. One that declines the store too takes nothing. */
export const partlyRefused = ({ host_refusal, last_sync }: ContinuityState): HostRefusal | undefined =>
  last_sync?.outcome === "rejected" ? undefined : host_refusal;
