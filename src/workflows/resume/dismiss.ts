import { Failure } from "../../core/failure.ts";
import { RecordView } from "../../core/record/view.ts";
import type { Environment } from "../../host/environment.ts";
import { changeCodeNotes } from "../../host/state/code.ts";
import { ownIfKnown } from "../../host/store/destination.ts";
import { passOver } from "../../host/store/passed-over.ts";
import { grant } from "../clone/clearances.ts";
import { oneRecordNamed } from "../clone/find-record.ts";
import { keptFrom, keptToSave } from "../clone/kept-back.ts";
import { openClone } from "../clone/open-clone.ts";
import { refreshSnapshot } from "../clone/save-snapshot.ts";
import { readSnapshot } from "../clone/snapshot.ts";

/**
 * Stops offering a record in this clone, and naming its code in this checkout. One that was held back is then
 * never sent. It stays in the store.
 */
export async function dismissRecord(
  env: Environment,
  input: { record: string },
): Promise<{ record: RecordView; dropped?: boolean }> {
  const clone = await openClone(env);
  const [snapshot, remote] = await Promise.all([readSnapshot(clone), ownIfKnown(env)]);
  const { local, standsOn, view } = snapshot;
  const record = oneRecordNamed(local, input.record);
  const dropped = (await keptFrom(clone, snapshot, remote)).heldBack.some((held) => held.record === record.id)
    || undefined;
  if (dropped) await grant(clone, "dropped", [record.id]);
  const state = record.code && clone.checkout?.state;
  await state?.locked(
    "continuity",
    () => changeCodeNotes(state, ({ dismissed }) => ({ dismissed: [...new Set([...dismissed, record.id])] })),
  );
  if (!standsOn.includes(record.id)) passOver(clone.repository, [record.id]);
  else if (!state && !dropped) {
    const message = "This checkout stands on that record, so it is no offer. Resume another, or publish --new-line.";
    throw new Failure("declined", "record_is_position", message);
  }
  await refreshSnapshot(clone, async (now) => dropped ? keptToSave(await keptFrom(clone, now, remote)) : {});
  return { record: view(record), dropped };
}
