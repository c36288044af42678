// The whole of `arrive`: sync, resume what waits if its plan allows, and brief.
import type { RecordView } from "../../core/record/view.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import { resolveNotes } from "../../workspace/state/resolution.ts";
import { openStore } from "../../workspace/store/open.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { briefing } from "../briefing/briefing.ts";
import { onSoundStore } from "../sync/rebuild.ts";
import { synchronise, type SyncInput } from "../sync/sync.ts";
import type { PlanInput } from "./plan.ts";
import { type Arrived, isBlocked } from "./results.ts";
import { resumeRecord } from "./resume.ts";

/** Lets a person pick among several records. It gives the id of the chosen one. */
export type Choose = (candidates: RecordView[]) => Promise<string | undefined>;

export type ArriveInput = PlanInput & SyncInput & { take?: boolean };

export async function arrive(opened: Workspace, input: ArriveInput, choose: Choose): Promise<Arrived> {
  // Taking runs no hook. Only a record that is still to be sent goes past the pre-push hook, as it always does.
  const onlyFetches = input.take && !readContinuity(opened.state).pending;
  if (onlyFetches) opened.git.stopRunningHooks();
  const sync = await synchronise(opened, { ...input, onlyReads: onlyFetches ? "all" : "others" });
  if (input.take) opened.git.stopRunningHooks();

  const workspace = await openStore(opened);
  const goOn = async (record: PlanInput["record"]): Promise<Omit<Arrived, "sync">> =>
    input.take
      ? (await import("./take.ts")).takeAndResume(workspace, { ...input, record, syncedWith: sync.remote })
      : resumeRecord(workspace, { ...input, record });
  let result = await onSoundStore(workspace, () => goOn(input.record));
  const { candidates } = result.plan;
  const areElsewhere = typeof input.record !== "string" && !input.take
    && candidates?.every(({ branch }) => branch !== workspace.branch);
  // Someone whose own branch has a handover came for that, and is not stopped with a question.
  const asks = workspace.terminal.interactive && !result.code
    && !(areElsewhere && resolveNotes(workspace, "handover", undefined));
  const record = candidates && asks ? await choose(candidates) : undefined;
  if (record) result = await goOn(record);
  const elsewhere = areElsewhere && !record ? Math.max(sync.resumable.length, candidates!.length) : undefined;
  if (isBlocked({ ...result, elsewhere })) return { sync, ...result };
  const { locked } = result.resumed ? {} : readContinuity(workspace.state);
  const unreadable = locked && { branch: workspace.branch, locked };
  return { sync, ...result, elsewhere, ...unreadable, briefing: await briefing(workspace) };
}
