// What other devices have left for this checkout, and which of it comes first.
import { byTime, type RecordSummary } from "../record/summary.ts";
import type { TrustList } from "../trust.ts";
import type { Graph } from "./graph.ts";
import type { Lines } from "./lines.ts";

export interface Standpoint {
  graph: Graph<RecordSummary>;
  lines: Lines<RecordSummary>;
  trust: TrustList;
  /** Absent on a detached HEAD. */
  branch?: string;
  /** Where this checkout stands on its present branch. */
  position?: { line: string; record: string };
  /** The records that it stands on, on any branch. */
  standsOn: string[];
}

export interface Offers {
  /** Every offer from a signer that counts, the likeliest first. */
  trusted: RecordSummary[];
  /** Those among which a plan chooses when no record is named. */
  deciding: RecordSummary[];
}

export function findOffers({ graph, lines, trust, branch, position, standsOn }: Standpoint): Offers {
  const reached = new Set<string>();
  for (const id of standsOn) graph.collect(graph.records.get(graph.surviving(id) ?? ""), reached);
  const open = (kind: "live" | "untrusted"): RecordSummary[] =>
    [...lines.byId.values()].flatMap((line) => line[kind]).filter((head) => !reached.has(head.id) && !head.completed)
      .sort((a, b) => byTime(b, a));
  const here = (heads: RecordSummary[]): RecordSummary[] => heads.filter((head) => head.branch === branch);

  const live = open("live");
  const others = live.filter(({ key }) => key !== trust.ownKey);
  const mine = others.filter(({ key }) => trust.mine.has(key));
  // This device's own work is offered to a fresh checkout, and to one whose work another checkout has taken further.
  const ownHeads = here(live).filter(({ key }) => key === trust.ownKey);
  const fresh = here(others).length === 0 ? ownHeads : [];
  const own = position ? graph.sortAround(position.record, ownHeads).later : fresh;
  const untrusted = open("untrusted").filter(({ key }) => !trust.retired.has(key));
  const ranks = [here(mine), mine.length > 0 ? own : [], mine, here(others), own, others];
  return {
    trusted: [...new Set(ranks.flat())],
    deciding: [...ranks, here(untrusted), untrusted].find((rank) => rank.length > 0) ?? [],
  };
}
