// `sync --release`: a person lets go the records that a sync keeps back.
import { Graph } from "../../core/lineage/graph.ts";
import { isDropped, isUnsent } from "../../core/private/clearance.ts";
import { changeAddresses } from "../../host/store/clearances.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import { grant, readClearances } from "../clone/clearances.ts";
import { oneRecordNamed } from "../clone/find-record.ts";
import type { Clone } from "../clone/open-clone.ts";
import { privacyOfClone, privacyRequired } from "../clone/privacy.ts";

/** Lets one record go to `remote`, with all that it continues. With none named, every record that has not been sent. */
export async function release(clone: Clone, remote: string | undefined, named?: string): Promise<void> {
  const local = await clone.store.at(STORE_REF);
  const clearances = await readClearances(clone);
  const waits = (id: string): boolean => isUnsent(clearances.get(id) ?? []) && !isDropped(clearances.get(id)!);
  const way = named === undefined ? undefined : new Graph(local.records).collect(oneRecordNamed(local, named));
  const ids = [...way ?? local.records.keys()].filter((id) => !local.records.get(id)!.readers && (way || waits(id)));
  if (ids.length > 0 && await privacyOfClone(clone, local) === "required") throw privacyRequired("sent");
  await grant(clone, "public", ids, remote);
  await changeAddresses(clone.repository, (all) => {
    for (const [id, { isDelivered }] of all) if (way ? way.has(id) : !isDelivered) all.delete(id);
  });
}
