// Rewrites continuity.json, which is all that a briefing or the banner reads of the store.
import type { RecordSummary } from "../../core/record/summary.ts";
import { type ContinuityState, type Offer, writeContinuity } from "../../host/state/continuity.ts";
import { passOver } from "../../host/store/passed.ts";
import type { Clone } from "./clone.ts";
import { readStanding, type Standing } from "./standing.ts";

/** Hooks read the file at every start, so a store with thousands of open lines lists only the likeliest. */
const MOST_OFFERS = 200;

/** By head, the branch whose position it has taken further, or has been chosen over. */
function movedOn({ graph, lines, state }: Standing): Map<RecordSummary, string> {
  return new Map(
    Object.entries(state.branches).flatMap(([branch, { line, record }]) => {
      const live = lines.byId.get(line)?.live ?? [];
      const heads = lines.settled.has(record) ? live : graph.sortAround(record, live).later;
      return heads.map((head): [RecordSummary, string] => [head, branch]);
    }),
  );
}

/** The caller holds the `continuity` lock. */
export function saveStanding({ checkout }: Clone, standing: Standing, changes: Partial<ContinuityState> = {}): void {
  if (!checkout) return;
  if (standing.abandoned) passOver(checkout, [standing.abandoned]);
  const moved = movedOn(standing);
  const offers = standing.offers.trusted.filter((head, at) => at < MOST_OFFERS || moved.has(head)).map((
    head,
  ): Offer => ({
    record: head.id,
    device: head.label,
    branch: head.branch,
    published_at: head.publishedAt,
    task: head.task,
    issue: head.issue,
    continues: moved.get(head),
  }));
  const done = [...moved].filter(([head]) => head.completed)
    .map(([{ id, label }, branch]) => [branch, { record: id, device: label }]);
  const completed = done.length > 0 ? Object.fromEntries(done) : undefined;
  writeContinuity(checkout.state, { ...standing.state, offers, completed, worktree: checkout.top, ...changes });
}

/** Reads the store afresh under the lock, and saves what it now offers. */
export function refreshStanding(
  clone: Clone,
  changes: (standing: Standing) => Partial<ContinuityState> = () => ({}),
): Promise<Standing> {
  const refresh = async (): Promise<Standing> => {
    const standing = await readStanding(clone);
    saveStanding(clone, standing, changes(standing));
    return standing;
  };
  return clone.checkout ? clone.checkout.state.locked("continuity", refresh) : refresh();
}
