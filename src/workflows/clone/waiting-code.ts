// The carried code that nobody has taken, as this checkout sees it.
import { chooseCode } from "../../core/code/choose.ts";
import { isFamiliar, waitingCode } from "../../core/code/lifetime.ts";
import { isReadable } from "../../core/private/cover.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { Checkout } from "../../host/checkout.ts";
import { readCodeNotes } from "../../host/state/code.ts";
import type { SavedCode } from "../../host/state/continuity.ts";
import type { Snapshot } from "./snapshot.ts";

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
