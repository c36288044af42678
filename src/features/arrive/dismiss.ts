import { Failure } from "../../core/failure.ts";
import { RecordView } from "../../core/record/view.ts";
import type { Environment } from "../../host/environment.ts";
import { passOver } from "../../host/store/passed.ts";
import { changeCodeNotes } from "../../workspace/state/code.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import { openClone } from "../../workspace/store/open.ts";
import { readSnapshot } from "../../workspace/store/snapshot.ts";
import { refreshSnapshot } from "../offers/save.ts";
import { grant } from "../privacy/clearances.ts";
import { keptFrom, keptToSave } from "../sync/kept-back.ts";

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
