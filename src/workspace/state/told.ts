// told.json: what each recent agent session has been told, so that nothing is said to it twice.
import * as v from "valibot";
import type { StateDirectory } from "../../host/state-directory.ts";

const TOLD = "told.json";
const MOST_SESSIONS = 64;
/** A hook has seconds to live. */
const PATIENCE_MS = 2_000;

const Told = v.object({
  session: v.string(),
  /** The offers that it knows of. */
  offers: v.optional(v.array(v.string())),
  /** Its briefing did not wait for the fetch: what arrival.json held then, and when to give up, in milliseconds. */
  awaits: v.optional(v.object({ round: v.number(), last_resumed: v.optional(v.string()), until: v.number() })),
  /** It was asked for a handover in this window, or needs no asking. */
  asked: v.optional(v.boolean()),
  /** The last handover that it wrote before this window began. */
  earlier_handover: v.optional(v.string()),
  /** Its last compaction: when, in milliseconds, and what the conversation and the checkout were then. */
  compaction: v.optional(v.object({ at: v.number(), mark: v.string() })),
  /** The ledger already shows that it announces compactions that do not happen. */
  idle_compaction: v.optional(v.boolean()),
});
export type Told = v.InferOutput<typeof Told>;

/** A damaged file counts as empty: the worst that follows is one repeated notice. */
function readAll(state: StateDirectory): Told[] {
  try {
    return v.parse(v.array(Told), JSON.parse(state.read(TOLD) ?? "[]"));
  } catch {
    return [];
  }
}

export const readTold = (state: StateDirectory, session: string): Told =>
  readAll(state).find((told) => told.session === session) ?? { session };

/** Notes the change and gives what stood before, so that of two hooks that race only one finds it new. */
export function noteTold(state: StateDirectory, session: string, change: Partial<Told>): Promise<Told> {
  return state.locked("told", () => {
    const before = readTold(state, session);
    const others = readAll(state).filter((told) => told.session !== session).slice(1 - MOST_SESSIONS);
    state.replace(TOLD, `${JSON.stringify([...others, { ...before, ...change }])}\n`);
    return before;
  }, PATIENCE_MS);
}
