// The store and its lines, as results show them.
import * as v from "valibot";
import { STORE_STATES, storeState } from "../../core/lineage/exchange.ts";
import { headsOf, isDiverged } from "../../core/lineage/lines.ts";
import { countRefused } from "../../core/record/diagnostic.ts";
import { RecordView } from "../../core/record/view.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import type { Contents } from "../../host/store/store.ts";
import type { Standing } from "./standing.ts";

export const StoreView = v.object({
  reference: v.string(),
  tip: v.optional(v.string()),
  remote: v.optional(v.string()),
  remote_tip: v.optional(v.string()),
  sync: v.picklist(STORE_STATES),
  records: v.number(),
  refused: v.number(),
});
export type StoreView = v.InferOutput<typeof StoreView>;

/** `seen` is what this clone last saw of the remote's store. */
export function storeView(local: Contents, remote?: string, seen?: Contents): StoreView {
  return {
    reference: STORE_REF,
    tip: local.tip,
    remote,
    remote_tip: seen?.tip,
    sync: remote === undefined ? "no_remote" : storeState(local.records, seen?.tip ? seen.records : undefined),
    records: local.records.size,
    refused: countRefused([...local.refusals.values()]),
  };
}

export const LineView = v.object({
  id: v.string(),
  state: v.picklist(["linear", "diverged"]),
  records: v.number(),
  heads: v.array(RecordView),
});
export type LineView = v.InferOutput<typeof LineView>;

export function lineViews({ lines, view }: Standing): LineView[] {
  return [...lines.byId.values()].map((line) => ({
    id: line.id,
    state: isDiverged(line) ? "diverged" : "linear",
    records: line.records,
    heads: headsOf(line).map(view),
  }));
}

/** The offers that count, or the untrusted ones when there is no other. */
export function resumable({ offers, view }: Standing): RecordView[] {
  return (offers.trusted.length > 0 ? offers.trusted : offers.deciding).map(view);
}
