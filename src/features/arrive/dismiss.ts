import { Failure } from "../../core/failure.ts";
import type { RecordView } from "../../core/record/view.ts";
import { changeCheckoutCode } from "../../workspace/state/code.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import { oneRecordNamed } from "../../workspace/store/find-record.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { passOver } from "../../workspace/store/passed-over.ts";
import { readSnapshot } from "../../workspace/store/snapshot.ts";
import { refreshSnapshot } from "../offers/save.ts";
import { grant } from "../privacy/clearances.ts";
import { keptFrom, keptToSave } from "../sync/kept-back.ts";

/**
 * Stops offering a record in this clone, and naming its code in this checkout. One that was held back is then
 * never sent. It stays in the store.
 */
export async function dismissRecord(
  workspace: WithStore,
  input: { record: string },
): Promise<{ record: RecordView; dropped?: boolean }> {
  const [snapshot, remote] = await Promise.all([readSnapshot(workspace), ownIfKnown(workspace)]);
  const { local, standsOn, view } = snapshot;
  const record = oneRecordNamed(local, input.record);
  const dropped = (await keptFrom(workspace, snapshot, remote)).heldBack.some((held) => held.record === record.id)
    || undefined;
  if (dropped) await grant(workspace, "dropped", [record.id]);
  if (record.code) {
    await workspace.state.locked(
      "continuity",
      () => changeCheckoutCode(workspace, ({ dismissed }) => ({ dismissed: [...new Set([...dismissed, record.id])] })),
    );
  }
  if (!standsOn.includes(record.id)) passOver(workspace, [record.id]);
  else if (!record.code && !dropped) {
    const message = "This checkout stands on that record, so it is no offer. Resume another, or publish --new-line.";
    throw new Failure("declined", "record_is_position", message);
  }
  await refreshSnapshot(workspace, async (now) => dropped ? keptToSave(await keptFrom(workspace, now, remote)) : {});
  return { record: view(record), dropped };
}
