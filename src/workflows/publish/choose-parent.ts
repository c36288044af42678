// Chooses the record that a new one continues, and the remote that it is for.
import { keptBack } from "../../core/lineage/addresses.ts";
import { textField } from "../../core/notes/fields.ts";
import type { Parent } from "../../core/record/compose.ts";
import { trustOf } from "../../core/trust.ts";
import { type Note, readNote } from "../../host/state/notes.ts";
import { FOLLOWS } from "../../host/state/resolution.ts";
import { readAddresses } from "../../host/store/addresses.ts";
import { ownRemote } from "../../host/store/destination.ts";
import { trackingRef } from "../../host/store/refs.ts";
import type { Clone } from "../clone/open-clone.ts";
import type { Snapshot } from "../clone/snapshot.ts";

export interface PlacementOptions {
  new_line?: boolean;
  /** The remote that the record is being left for. */
  leftFor?: string;
  /** That remote was given on the command line. */
  namesRemote?: boolean;
}

export interface Placement {
  /** The record that this checkout stands on. */
  current?: Parent;
  parent?: Parent;
  leftFor?: string;
}

/** A task or a decision from a signer who is no longer trusted must not go on under this device's signature. */
async function asParent(
  { store, trust }: Clone,
  { local }: Snapshot,
  id: string | undefined,
): Promise<Parent | undefined> {
  const summary = local.records.get(id ?? "");
  if (!summary) return undefined;
  const counts = summary.key === trust.ownKey || trustOf(trust, summary.key) !== "untrusted";
  const admission = counts ? await store.admitAgain(local, summary.id) : undefined;
  const whole = admission && "stored" in admission ? admission : undefined;
  return {
    id: summary.id,
    line: summary.line,
    record: whole?.isLocked ? undefined : whole?.stored.record,
    isPrivate: summary.readers !== undefined,
    audience: whole?.audience,
  };
}

/** The name of the handover that someone wrote: this one, or the one that this derived handover repeats. */
const authoredName = ({ name, fields }: Note): string => textField(fields, FOLLOWS) ?? name;

/**
 * The parent is usually the position. But if the position was left for another remote, readers of this one will never
 * see it, so the parent is the last record that they can see. A derived handover that only repeats the position's text
 * goes to that other remote too, unless a remote was named.
 */
export async function placeInLine(
  clone: Clone,
  snapshot: Snapshot,
  note: Note,
  input: PlacementOptions,
): Promise<Placement> {
  const { graph, position, local } = snapshot;
  const current = await asParent(clone, snapshot, graph.surviving(position?.record));
  const addresses = readAddresses(clone.repository);
  const remote = addresses.size > 0 ? input.leftFor ?? await ownRemote(clone.env) : undefined;
  const usual = { current, parent: input.new_line ? undefined : current, leftFor: input.leftFor };
  if (!current || remote === undefined) return usual;
  const kept = keptBack(local.records, addresses, {
    remote,
    held: (await clone.store.at(trackingRef(remote))).records,
  });
  const address = kept.get(current.id);
  if (!address) return usual;
  const sent = readNote(clone.checkout!, "handover", local.records.get(current.id)!.name ?? "none");
  if (sent && authoredName(sent) === authoredName(note) && !input.namesRemote) {
    return { ...usual, leftFor: address.remote };
  }
  const shared = [...graph.collect(local.records.get(current.id))].find((id) => !kept.has(id));
  return { parent: input.new_line ? undefined : await asParent(clone, snapshot, shared), leftFor: input.leftFor };
}
