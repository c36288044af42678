// The part of a long line that is worth showing, and how its records link up across what is left out.
import type { RecordLinks } from "../record/summary.ts";
import type { Graph } from "./graph.ts";

/** The records at which the ways down from `heads` meet. */
export function forksBelow<R extends RecordLinks>(graph: Graph<R>, heads: R[]): R[] {
  const seen = new Set<R>();
  return heads.flatMap((head) => {
    let record: R | undefined = head;
    for (; record && !seen.has(record); record = graph.parentOf(record)) seen.add(record);
    return record ?? [];
  });
}

/** For each of `shown`, the nearest of them that it continues. `line` has each record before its parent. */
export function nearestShown<R extends RecordLinks>(graph: Graph<R>, line: R[], shown: Set<R>): Map<R, R | undefined> {
  const nearest = new Map<R, R | undefined>();
  for (const record of line.toReversed()) {
    const parent = graph.parentOf(record);
    nearest.set(record, parent && (shown.has(parent) ? parent : nearest.get(parent)));
  }
  return nearest;
}
