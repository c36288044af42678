// The whole of `arrive`: sync, resume what waits if its plan allows, and brief.
import type { RecordView } from "../../core/record/view.ts";
import { recordRow } from "../../core/record/wording.ts";
import { lines, unpainted } from "../../core/text.ts";
import type { Terminal } from "../../host/invocation.ts";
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

type ArriveInput = PlanInput & SyncInput & { take?: boolean };

const MOST_CHOICES = 20;

async function pickRecord(candidates: RecordView[], terminal: Terminal): Promise<string | undefined> {
  const shown = candidates.slice(0, MOST_CHOICES);
  terminal.notice(
    lines(shown.map((record, at) => `${String(at + 1).padStart(3)}  ${recordRow(record, unpainted)}`)),
  );
  for (;;) {
    const answer = (await terminal.ask(`Resume which? Type 1 to ${shown.length}, or Enter for none: `)).trim();
    const chosen = shown[Number(answer) - 1];
    if (chosen || answer === "") return chosen?.id;
  }
}

export async function arrive(opened: Workspace, input: ArriveInput): Promise<Arrived> {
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
  const record = candidates && asks ? await pickRecord(candidates, workspace.terminal) : undefined;
  if (record) result = await goOn(record);
  const elsewhere = areElsewhere && !record ? Math.max(sync.resumable.length, candidates!.length) : undefined;
  if (isBlocked({ ...result, elsewhere })) return { sync, ...result };
  const { locked } = result.resumed ? {} : readContinuity(workspace.state);
  const unreadable = locked && { branch: workspace.branch, locked };
  return { sync, ...result, elsewhere, ...unreadable, briefing: await briefing(workspace) };
}
