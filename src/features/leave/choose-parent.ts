// Chooses the record that a new one continues, and the remote that it is for.
import { isDropped, isUnsent } from "../../core/privacy/clearance.ts";
import type { PrivacyVerdict } from "../../core/privacy/decide.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { textField } from "../../core/state/fields.ts";
import { isOnBranch } from "../../host/checkout.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { entriesHolding } from "../../workspace/state/ledger.ts";
import { BORROWS_OBJECTIVE, isEnding, type Note, readNote } from "../../workspace/state/notes.ts";
import { FOLLOWS } from "../../workspace/state/resolution.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import type { Clone } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { readClearances, remoteStores } from "../privacy/clearances.ts";
import { type Kept, keptRecords } from "../sync/kept-back.ts";

export interface PlacementOptions {
  new_line?: boolean;
  /** The remote that the record is being left for. */
  leftFor?: string;
  /** A person named that remote. */
  namesRemote?: boolean;
  isAutomatic?: boolean;
}

export interface Placement {
  /** The record that this checkout stands on, unless that cannot go where the new one does. */
  current?: RecordSummary;
  parent?: RecordSummary;
  /** The record whose task and decisions it goes on with. */
  inheritsFrom?: RecordSummary;
  leftFor?: string;
  /** It goes on from a record in clear that may not go to this remote, so only a person can send it. */
  isStranded?: boolean;
  /** The earlier records in clear that a person sends to `leftFor` with it. */
  along?: string[];
  /** The unsent records in clear whose place it takes, the newest first. */
  replaces?: RecordSummary[];
  /** Those among them whose words it lacks. */
  unsaid?: RecordSummary[];
}

interface Placing {
  clone: Clone;
  snapshot: Snapshot;
  note: Note;
  verdict: PrivacyVerdict["is"];
}

/** The name of the handover that someone wrote: this one, or the one that this derived handover repeats. */
const authoredName = ({ name, fields }: Note): string => textField(fields, FOLLOWS) ?? name;

/** Whether the handover is the record's own, or was derived from it. */
function repeats({ clone: { checkout }, note }: Placing, { id, name = "none" }: RecordSummary): boolean {
  const sent = readNote(checkout!, "handover", name);
  return authoredName(note).endsWith(`--${id.slice(0, 16)}.md`) || !!sent && authoredName(sent) === authoredName(note);
}

/** Whether the handover repeats the record, ends its work or has its Objective. */
function takesWordsFrom(placing: Placing, record: RecordSummary): boolean {
  const { clone: { checkout }, note } = placing;
  const authored = readNote(checkout!, "handover", authoredName(note)) ?? note;
  return repeats(placing, record) || isEnding(note) || BORROWS_OBJECTIVE in authored.fields;
}

/** The last record that may go to the remote: one before the position, or else one that this branch stood on earlier. */
function lastShared(
  { clone: { checkout }, snapshot: { local } }: Placing,
  way: RecordSummary[],
  kept: Kept,
): RecordSummary | undefined {
  const before = way.find(({ id }) => !kept.ids.has(id));
  if (before) return before;
  for (const entry of entriesHolding(checkout!.state, "\"continuity.")) {
    const record = isOnBranch(checkout!, entry) ? local.records.get(String(entry.record)) : undefined;
    if (record && !kept.ids.has(record.id)) return record;
  }
  return undefined;
}

/** A person who leaves work for another remote sends its line there too, as far as this clone's own remote has that. */
async function mayGoAlong({ clone, verdict }: Placing, ids: string[], kept: Kept): Promise<boolean> {
  const own = verdict === "plain" ? await ownIfKnown(clone.env) : undefined;
  const held = own === undefined ? undefined : (await clone.store.at(trackingRef(own))).records;
  return ids.every((id) => held?.has(id) && !kept.addressed.has(id));
}

/** A private record takes the place of the unsent ones in clear, with all that they held. */
async function inPlaceOfUnsent(placing: Placing, staying: RecordSummary[]): Promise<Partial<Placement>> {
  const clearances = await readClearances(placing.clone);
  const replaces = staying.slice(0, staying.findLastIndex(({ id }) => isUnsent(clearances.get(id) ?? [])) + 1);
  const unsaid = replaces.filter((record) => !isDropped(clearances.get(record.id) ?? []) && !repeats(placing, record));
  return { inheritsFrom: staying[0], replaces, unsaid };
}

/**
 * The parent is usually the position. But if the position cannot go to this remote, readers there would never see it, so
 * the parent is the last record that they can see. A handover that has words of the position's goes where those
 * went, unless a remote was named.
 */
export async function placeInLine(placing: Placing, input: PlacementOptions): Promise<Placement> {
  const { clone, snapshot: { graph, position, local }, verdict } = placing;
  const { leftFor, namesRemote, new_line } = input;
  const current = graph.survivor(position?.record);
  const after = (parent?: RecordSummary): Placement =>
    new_line ? { leftFor } : { parent, inheritsFrom: parent, leftFor };
  const usual = { current, ...after(current) };
  const remote = leftFor ?? await ownIfKnown(clone.env);
  if (!current || remote === undefined) return usual;
  const seen = await clone.store.at(trackingRef(remote));
  const sender = input.isAutomatic ? "automatic" : "command";
  const kept = seen.records.has(current.id) ? undefined : await keptRecords(clone, local, { remote, seen, sender });
  if (!kept?.ids.has(current.id)) return usual;

  const address = kept.addressed.get(current.id);
  // `continuity publish` names no remote. The sync that follows it may name the one that the position came from.
  if (leftFor === undefined && verdict === "plain" && !address) {
    return { ...usual, isStranded: !new_line || takesWordsFrom(placing, current) };
  }
  if (!namesRemote && verdict !== "words_only" && takesWordsFrom(placing, current)) {
    const [holder] = [...await remoteStores(clone)].find(([, { records }]) => records.has(current.id)) ?? [];
    // Encrypted words may go anywhere, but the end of the work has to reach the remote that offers it.
    const there = address?.remote ?? (verdict === "plain" || isEnding(placing.note) ? holder : undefined);
    if (there !== undefined && clone.config.remotes().includes(there)) {
      return placeInLine(placing, { ...input, leftFor: there, namesRemote: true });
    }
    if (address || verdict === "plain") return { ...usual, leftFor: there, isStranded: true };
  }
  const way = graph.wayBack(current);
  const staying = way.filter(({ id }) => kept.ids.has(id));
  const along = staying.map(({ id }) => id);
  if (namesRemote && !new_line && await mayGoAlong(placing, along, kept)) return { ...usual, along };
  const placement = after(lastShared(placing, way, kept));
  return verdict === "private" && !new_line && !address
    ? { ...placement, ...await inPlaceOfUnsent(placing, staying) }
    : placement;
}
