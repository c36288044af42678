// `arrive --take` after its sync: take the code, then resume the words in the checkout as that has left it.
import { nothingToResume } from "../../core/plan/choice.ts";
import { advising, type ResumePlan } from "../../core/plan/plan.ts";
import type { Environment } from "../../host/environment.ts";
import { openClone } from "../../workspace/store/open.ts";
import type { CodeTaken } from "../carry/results.ts";
import { takeCode, type TakeInput } from "../carry/take.ts";
import { refreshSnapshot } from "../offers/save.ts";
import { type PlanInput, planOnly } from "./plan.ts";
import type { Resumed } from "./results.ts";
import { resumeRecord } from "./resume.ts";

const notResumed = (plan: ResumePlan): Resumed => ({ resumed: false, plan, decisions_carried: 0 });

/** Someone who asked for the code and has to choose a record still wants the code. */
function stillTaking(plan: ResumePlan, remote?: string): ResumePlan {
  return {
    ...plan,
    ...advising(plan.advice.map((step) => step.do === "resume" ? { do: "take", record: step.record, remote } : step)),
  };
}

/** `now` is a view of the same place that has not been asked anything yet. */
export async function takeAndResume(
  env: Environment,
  now: Environment,
  input: PlanInput & TakeInput,
): Promise<Resumed & { code?: CodeTaken }> {
  const { code, words, isOffered } = await takeCode(env, input);
  const asked = { ...input, record: isOffered ? undefined : words ?? input.record };
  if (!code) return notResumed(stillTaking(await planOnly(now, asked), input.remote));
  if (code.refusal) return { ...notResumed(await planOnly(now, asked)), code };
  if (code.outcome === "no_code") return { ...await resumeRecord(now, input), code };
  const { graph, position, offers: { deciding } } = await refreshSnapshot(await openClone(now));
  if (graph.reaches(graph.records.get(position?.record ?? ""), words!)) {
    return { ...notResumed(nothingToResume()), code };
  }
  // On the branch that the code has brought, other records may be on offer too.
  const record = deciding.length === 1 && deciding[0].id === words ? asked.record : words;
  return { ...await resumeRecord(now, { ...input, record }), code };
}
