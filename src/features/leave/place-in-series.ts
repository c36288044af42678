// What a new record names as its parent when it goes on from an autosave, which is no part of the store.
import type { SaveMark } from "../../core/codec/content.ts";
import { nextSerial } from "../../core/lineage/series.ts";
import type { Parent } from "../../core/record/compose.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { isSerialOf, newSerial } from "../../host/store/saves.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";

export interface InSeries {
  /** As the record names it. */
  parent?: Parent;
  /** Present when it takes the place of this clone's last save. */
  serial?: string;
  /** The save that has to join the store, because the record names it. */
  keeps?: string;
}

/** The saves that this clone made, and that no other has gone on from. */
export function ownSaves(workspace: WithStore, { local, trust }: Snapshot): Set<string> {
  const signed = [...local.saves].map((id) => local.records.get(id)!).filter(({ key }) => key === trust.ownKey);
  return new Set(signed.filter(({ serial }) => isSerialOf(workspace, serial!)).map(({ id }) => id));
}

/** Only a private record has room to say which saves it replaces. */
export function placeInSeries(
  workspace: WithStore,
  snapshot: Snapshot,
  after: RecordSummary | undefined,
  isPrivate: boolean,
): InSeries {
  if (!after) return {};
  const { id, key, serial, parent } = after;
  const line = after.signedLine ?? after.line;
  const isReplaced = isPrivate && ownSaves(workspace, snapshot).has(id)
    && snapshot.graph.series(key, serial!).at(-1) === after;
  if (isReplaced) {
    return { parent: parent === undefined ? undefined : { id: parent, line }, serial: nextSerial(serial!) };
  }
  return { parent: { id, line }, keeps: snapshot.local.saves.has(id) ? id : undefined };
}

/** A record that replaces no save begins a series if it is a save itself, or has backups to name. */
export function markInSeries(workspace: WithStore, { serial }: InSeries, isSave: boolean, backups: string[]): SaveMark {
  if (!serial && !isSave && backups.length === 0) return {};
  return {
    serial: serial ?? newSerial(workspace),
    isSave: isSave || undefined,
    backups,
  };
}
