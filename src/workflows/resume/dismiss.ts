import { Failure } from "../../core/failure.ts";
import { RecordView } from "../../core/record/view.ts";
import type { Environment } from "../../host/environment.ts";
import { changeCodeNotes } from "../../host/state/code.ts";
import { passOver } from "../../host/store/passed.ts";
import { oneRecordNamed } from "../clone/find-record.ts";
import { openClone } from "../clone/open-clone.ts";
import { refreshSnapshot } from "../clone/save-snapshot.ts";
import { readSnapshot } from "../clone/snapshot.ts";

/** Stops offering a record in this clone, and naming its code in this checkout. It stays in the store. */
export async function dismissRecord(env: Environment, input: { record: string }): Promise<{ record: RecordView }> {
  const clone = await openClone(env);
  const { local, standsOn, view } = await readSnapshot(clone);
  const record = oneRecordNamed(local, input.record);
  const state = record.code && clone.checkout?.state;
  await state?.locked(
    "continuity",
    () => changeCodeNotes(state, ({ dismissed }) => ({ dismissed: [...new Set([...dismissed, record.id])] })),
  );
  if (!standsOn.includes(record.id)) passOver(clone.repository, [record.id]);
  else if (!state) {
    const message = "This checkout stands on that record, so it is no offer. Resume another, or publish --new-line.";
    throw new Failure("declined", "record_is_position", message);
  }
  await refreshSnapshot(clone);
  return { record: view(record) };
}
