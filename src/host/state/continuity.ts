// continuity.json: where this checkout stands in the store, and what the last sync saw.
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { plainLines } from "../../core/text.ts";
import { type StateDirectory, statePath } from "./directory.ts";

const CONTINUITY = "continuity.json";
const SCHEMA = "majordomus-continuity-local/v1";

const maybe = v.optional(v.string());
const id = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));

export const Position = v.looseObject({
  line: id,
  record: id,
  via: v.picklist(["published", "resumed"]),
  at: v.string(),
});
export type Position = v.InferOutput<typeof Position>;

export const LastSync = v.looseObject({ remote: v.string(), at: v.string(), outcome: v.string(), detail: maybe });

const Offer = v.looseObject({
  record: id,
  device: v.string(),
  branch: maybe,
  published_at: v.string(),
  task: maybe,
  issue: maybe,
  /** It continues this checkout's position on this branch: the work has moved on. */
  continues: maybe,
});
export type Offer = v.InferOutput<typeof Offer>;

const ContinuityState = v.looseObject({
  schema: v.literal(SCHEMA),
  branches: v.optional(v.record(v.string(), Position), {}),
  /** Never from an untrusted signer. */
  offers: v.optional(v.array(Offer), []),
  last_sync: v.optional(LastSync),
  /** The checkout that wrote this file. */
  worktree: maybe,
  /** By branch, the name of the handover last published from it. */
  published: v.optional(v.record(v.string(), v.string())),
  /** By branch, the record in which another checkout completed the task that this one stands on. */
  completed: v.optional(v.record(v.string(), v.looseObject({ record: id, device: v.string() }))),
  /** Records of this device that the remote lacked when the store last moved. */
  pending: v.optional(v.number()),
  /** The last publication that was refused, until one succeeds. */
  refusal: v.optional(v.looseObject({ handover: v.string(), code: v.string(), message: v.string(), at: v.string() })),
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

export const emptyContinuity = (): ContinuityState => ({ schema: SCHEMA, branches: Object.create(null), offers: [] });

export function readContinuity(directory: StateDirectory): ContinuityState {
  const text = directory.read(CONTINUITY);
  const state = text === undefined ? emptyContinuity() : parse(text);
  if (state) return { ...state, branches: Object.assign(Object.create(null), state.branches) };
  const cause = `${statePath(CONTINUITY)} is damaged, or is not ${SCHEMA}.`;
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
