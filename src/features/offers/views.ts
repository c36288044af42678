// Builds the views of the store and its lines that results contain.
import { storeState } from "../../core/lineage/exchange.ts";
import { headsOf, isDiverged } from "../../core/lineage/lines.ts";
import { lockedHead } from "../../core/lineage/offers.ts";
import type { LineView, Locked, StoreView } from "../../core/lineage/views.ts";
import { countRefused } from "../../core/record/diagnostic.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { RecordView } from "../../core/record/view.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import type { Contents } from "../../workspace/store/store.ts";

/** `seen` is what this clone last saw of the remote's store. Records that are `keptBack` from it are not pending there. */
export function storeView(
  local: Contents,
  remote?: string,
  seen?: Contents,
  keptBack?: ReadonlySet<string>,
): StoreView {
  const due = keptBack?.size ? new Map([...local.records].filter(([id]) => !keptBack.has(id))) : local.records;
  return {
    reference: STORE_REF,
    tip: local.tip,
    remote,
    remote_tip: seen?.tip,
    sync: remote === undefined ? "no_remote" : storeState(due, seen?.tip ? seen.records : undefined),
    records: local.records.size,
    refused: countRefused([...local.refusals.values()]),
  };
}

export function lineViews({ lines, view }: Snapshot): LineView[] {
  return [...lines.byId.values()].map((line) => ({
    id: line.id,
    state: isDiverged(line) ? "diverged" : "linear",
    records: line.records,
    heads: headsOf(line).map(view),
  }));
}

/** The offers that count, or the untrusted ones when there is no other. */
export const waitingRecords = ({ offers }: Snapshot): RecordSummary[] =>
  offers.trusted.length > 0 ? offers.trusted : offers.deciding;

export const resumable = (snapshot: Snapshot): RecordView[] => waitingRecords(snapshot).map(snapshot.view);

export function lockedView(snapshot: Snapshot): Locked | undefined {
  const head = lockedHead(snapshot);
  return head && { record: head.id, device: head.label, branch: head.branch, readers: head.readers! };
}
