// `arrive --take` after its sync: take the code, then resume the words in the checkout as that has left it.
import { nothingToResume } from "../../core/plan/decide.ts";
import { advising, type ResumePlan } from "../../core/plan/plan.ts";
import { refreshConfig, refreshHead } from "../../workspace/open.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import type { CodeTaken } from "../carry/results.ts";
import { takeCode, type TakeInput } from "../carry/take.ts";
import { refreshSnapshot } from "../offers/offers.ts";
import { type PlanInput, planOnly } from "./plan.ts";
import { notResumed, type Resumed } from "./results.ts";
import { resumeRecord } from "./resume.ts";

/** Someone who asked for the code and has to choose a record still wants the code. */
function stillTaking(plan: ResumePlan, remote?: string): ResumePlan {
  return {
    ...plan,
    ...advising(plan.advice.map((step) => step.do === "resume" ? { do: "take", record: step.record, remote } : step)),
  };
}

export async function takeAndResume(
  workspace: WithStore,
  input: PlanInput & TakeInput,
): Promise<Resumed & { code?: CodeTaken }> {
  const { code, words, isOffered } = await takeCode(workspace, input);
  // Taking code moves HEAD, and may fetch and set an upstream.
  await Promise.all([refreshHead(workspace), refreshConfig(workspace)]);
  await refreshTrust(workspace);
  const asked = { ...input, record: isOffered ? undefined : words ?? input.record };
  if (!code) return notResumed(stillTaking(await planOnly(workspace, asked), input.remote));
  if (code.refusal) return { ...notResumed(await planOnly(workspace, asked)), code };
  if (code.outcome === "no_code") return { ...await resumeRecord(workspace, input), code };
  const { graph, position, offers: { deciding } } = await refreshSnapshot(workspace);
  if (graph.reaches(graph.records.get(position?.record ?? ""), words!)) {
    return { ...notResumed(nothingToResume()), code };
  }
  // On the branch that the code has brought, other records may be on offer too.
  const record = deciding.length === 1 && deciding[0].id === words ? asked.record : words;
  return { ...await resumeRecord(workspace, { ...input, record }), code };
}
