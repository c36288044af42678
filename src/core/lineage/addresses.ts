// Which records must stay away from a remote, because they were left for another.
import type { RecordLinks } from "../record/summary.ts";
import { Graph } from "./graph.ts";

export interface Address {
  remote: string;
  isDelivered: boolean;
}

export interface Sending {
  remote: string;
  /** What that remote is known to hold already. */
  held: ReadonlyMap<string, unknown>;
  /** A person asked for a sync with this very remote, which passes on what has reached its own. */
  isAsked?: boolean;
}

/** The records to keep back, each with the address that keeps it. What continues such a record is kept back with it. */
export function keptBack(
  records: ReadonlyMap<string, RecordLinks>,
  addresses: ReadonlyMap<string, Address>,
  { remote, held, isAsked }: Sending,
): Map<string, Address> {
  const kept = new Map(
    [...addresses].filter(([id, address]) =>
      address.remote !== remote && !(isAsked && address.isDelivered) && records.has(id) && !held.has(id)
    ),
  );
  for (const { id, parent } of kept.size > 0 ? new Graph(records).inOrder(() => 0) : []) {
    const inherited = kept.get(parent ?? "");
    if (inherited && !kept.has(id) && !held.has(id)) kept.set(id, inherited);
  }
  return kept;
}

/** By remote, how many of the records kept back have yet to reach it. */
export function waitingFor(
  kept: ReadonlyMap<string, Address>,
  addresses: ReadonlyMap<string, Address>,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [id, { remote, isDelivered }] of addresses) {
    if (kept.has(id) && !isDelivered) counts.set(remote, (counts.get(remote) ?? 0) + 1);
  }
  return counts;
}
