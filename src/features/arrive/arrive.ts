// The whole of `arrive`: sync, resume what waits if its plan allows, and brief.
import { RecordView } from "../../core/record/view.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { withHooksOff } from "../../host/git/variables.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import { resolveNotes } from "../../workspace/state/resolution.ts";
import { briefing } from "../briefing/briefing.ts";
import { onSoundStore } from "../sync/rebuild.ts";
import { synchronise, type SyncInput } from "../sync/sync.ts";
import type { PlanInput } from "./plan.ts";
import { type Arrived, isBlocked } from "./results.ts";
import { resumeRecord } from "./resume.ts";

/** Lets a person pick among several records. It gives the id of the chosen one. */
export type Choose = (candidates: RecordView[]) => Promise<string | undefined>;

export type ArriveInput = PlanInput & SyncInput & { take?: boolean };

export async function arrive(given: Environment, input: ArriveInput, choose: Choose): Promise<Arrived> {
  // Taking runs no hook. Only a record that is still to be sent goes past the pre-push hook, as it always does.
  const env = input.take ? createEnvironment({ ...given, variables: withHooksOff(given.variables) }) : given;
  const checkout = await env.checkout();
  const onlyFetches = input.take && !readContinuity(checkout.state).pending;
  const sync = await synchronise(onlyFetches ? env : given, { ...input, onlyReads: onlyFetches ? "all" : "others" });
  // Taking code moves HEAD, so what follows it looks afresh.
  let after = env;
  const goOn = async (record: PlanInput["record"]): Promise<Omit<Arrived, "sync">> =>
    input.take
      ? (await import("./take.ts")).takeAndResume(env, after = createEnvironment(env), {
        ...input,
        record,
        syncedWith: sync.remote,
      })
      : resumeRecord(env, { ...input, record });
  let result = await onSoundStore(env, () => goOn(input.record));
  const { candidates } = result.plan;
  const areElsewhere = typeof input.record !== "string" && !input.take
    && candidates?.every(({ branch }) => branch !== checkout.branch);
  // Someone whose own branch has a handover came for that, and is not stopped with a question.
  const asks = env.terminal.interactive && !result.code
    && !(areElsewhere && resolveNotes(checkout, "handover", undefined));
  const record = candidates && asks ? await choose(candidates) : undefined;
  if (record) result = await goOn(record);
  const elsewhere = areElsewhere && !record ? Math.max(sync.resumable.length, candidates!.length) : undefined;
  if (isBlocked({ ...result, elsewhere })) return { sync, ...result };
  const { locked } = result.resumed ? {} : readContinuity(checkout.state);
  const unreadable = locked && { branch: checkout.branch, locked };
  return { sync, ...result, elsewhere, ...unreadable, briefing: await briefing(after) };
}
