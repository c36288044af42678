// The carried code that nobody has taken, as this checkout sees it and as a briefing names it.
import type { WaitingCode } from "../../core/briefing/facts.ts";
import { isFamiliar, waitingCode } from "../../core/carry/lifetime.ts";
import { chooseCode } from "../../core/carry/take.ts";
import { isReadable } from "../../core/private/cover.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { Checkout } from "../../host/checkout.ts";
import { readCodeNotes } from "../../workspace/state/code.ts";
import type { ContinuityState, SavedCode } from "../../workspace/state/continuity.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import type { NoteTrust } from "../../workspace/trust/resumed-words.ts";

export interface CodeInView {
  /** What this checkout has neither had nor dismissed. */
  wanted: RecordSummary[];
  carriedHere: RecordSummary[];
  /** The record whose code a bare `arrive --take` would take. */
  byDefault?: string;
}

export function codeInView(checkout: Checkout, snapshot: Snapshot): CodeInView {
  const waiting = waitingCode(snapshot.graph, snapshot.trust).filter(isReadable);
  if (waiting.length === 0) return { wanted: [], carriedHere: [] };
  const { held, dismissed } = readCodeNotes(checkout.state);
  const how = new Map(held.map(({ record, how }) => [record, how]));
  const open = waiting.filter(({ id }) => !dismissed.includes(id));
  const wanted = open.filter(({ id }) => (how.get(id) ?? "taking") === "taking");
  const chosen = chooseCode(snapshot, wanted)?.code;
  return {
    wanted,
    carriedHere: open.filter(({ id }) => how.get(id) === "carried"),
    byDefault: chosen && isFamiliar(snapshot.trust, chosen.key) ? chosen.id : undefined,
  };
}

/** Hooks read the saved list at every start, so it is kept short. */
const MOST_SAVED = 50;

/** For continuity.json, from which a briefing names it. */
export function codeToSave(checkout: Checkout, snapshot: Snapshot): SavedCode[] | undefined {
  const { wanted, carriedHere, byDefault } = codeInView(checkout, snapshot);
  const all = [...wanted, ...carriedHere];
  const saved = all.filter(({ branch }, at) => at < MOST_SAVED || branch === checkout.branch).map((
    record,
  ): SavedCode => ({
    record: record.id,
    device: record.label,
    node: record.node,
    own: record.key === snapshot.trust.ownKey || undefined,
    branch: record.branch,
    files: record.code!.files,
    commits: record.code!.commits,
    carried_here: carriedHere.includes(record) || undefined,
    default_on: record.id === byDefault ? checkout.branch : undefined,
  }));
  return saved.length > 0 ? saved : undefined;
}

/** This branch's comes first. Its signers are judged again, since a fetch may have changed who is trusted. */
export async function waitingCodeNow(
  state: ContinuityState,
  branch: string | undefined,
  trust: NoteTrust,
): Promise<WaitingCode[]> {
  const saved = (state.code ?? []).filter((code) => !code.carried_here || code.branch === branch);
  const rank = (code: WaitingCode): number => code.carried_here ? 2 : Number(code.branch !== branch);
  return (await trust.stillCounting(saved))
    .map((code) => ({ ...code, is_default: branch !== undefined && code.default_on === branch }))
    .sort((a, b) => rank(a) - rank(b));
}
