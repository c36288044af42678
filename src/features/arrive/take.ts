// `arrive --take` after its sync: take the code, then resume the words in the checkout as that has left it.
import { nothingToResume } from "../../core/plan/decide.ts";
import { NOWHERE } from "../../core/standing/work.ts";
import { refreshConfig, refreshHead } from "../../workspace/open.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import type { CodeTaken } from "../carry/results.ts";
import { takeCode, type TakeInput } from "../carry/take.ts";
import { refreshSnapshot } from "../offers/offers.ts";
import { type PlanInput, planOnly } from "./plan.ts";
import { notResumed, type Resumed } from "./results.ts";
import { resumeRecord } from "./resume.ts";

export async function takeAndResume(
  workspace: WithStore,
  input: PlanInput & TakeInput,
): Promise<Resumed & { code?: CodeTaken }> {
  const { code, words, isOffered, notFound, hasEnded } = await takeCode(workspace, input);
  // Taking code moves HEAD, and may fetch and set an upstream.
  await Promise.all([refreshHead(workspace), refreshConfig(workspace)]);
  await refreshTrust(workspace);
  const { graph, lines, position, offers: { deciding } } = await refreshSnapshot(
    workspace,
    ({ state }) => notFound ? { found_on: { ...state.found_on, [notFound]: NOWHERE } } : {},
  );
  if (hasEnded) {
    return notResumed({ ...nothingToResume(), standing: (await planOnly(workspace, { record: words })).standing });
  }
  const asked = { ...input, record: isOffered ? undefined : words ?? input.record };
  if (!code) return notResumed(await planOnly(workspace, asked));
  if (code.refusal) {
    const plan = await planOnly(workspace, asked);
    // These stop a take before it meets the files and commits that are in its way. The plan has looked at those.
    const isEarly = /^code_(other_worktree|stranger|detached)$/.test(code.refusal.code) && plan.choices.length > 0;
    const { choices } = isEarly ? plan : code.refusal;
    const refusal = { ...code.refusal, choices, actions: choices.map(({ command }) => command) };
    return { ...notResumed(plan), code: { ...code, refusal } };
  }
  if (code.outcome === "no_code") return { ...await resumeRecord(workspace, input), code };
  const record = graph.records.get(words!)!;
  const settlesFork = typeof input.record === "string" && position?.record === words
    && graph.sortAround(record.id, lines.byId.get(record.line)!.live).rivals.length > 0;
  if (graph.reaches(graph.records.get(position?.record ?? ""), record.id) && !settlesFork) {
    return { ...notResumed(nothingToResume()), code };
  }
  // On the branch that the code has brought, other records may be on offer too.
  const named = deciding.length === 1 && deciding[0] === record ? asked.record : words;
  // The take has brought the source as near as it can be, though a merge or a rebase leaves it short of the commit.
  return { ...await resumeRecord(workspace, { record: named, accept_source: true }), code };
}
