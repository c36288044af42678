// `arrive --take` after its sync: take the code, then resume the words in the checkout as that has left it.
import { nothingToResume } from "../../core/plan/decide.ts";
import { NOWHERE } from "../../core/standing/work.ts";
import { refreshConfig, refreshHead } from "../../workspace/open.ts";
import { hasUnsavedCode, markIfAutomatic } from "../../workspace/state/checkout-mark.ts";
import { readContinuity, writeContinuity } from "../../workspace/state/continuity.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import { withPosition } from "../../workspace/store/snapshot.ts";
import type { CodeTaken } from "../carry/results.ts";
import { takeCode, type TakeInput } from "../carry/take.ts";
import { refreshSnapshot } from "../offers/offers.ts";
import { type PlanInput, planOnly } from "./plan.ts";
import { notResumed, type Resumed } from "./results.ts";
import { resumeRecord } from "./resume.ts";

type Outcome = Resumed & { code?: CodeTaken };

async function takeThenResume(workspace: WithStore, input: PlanInput & TakeInput): Promise<Outcome> {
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

/** What a take has changed is no work of this checkout's, and is not saved again. What it kept or merged may be. */
export async function takeAndResume(workspace: WithStore, input: PlanInput & TakeInput): Promise<Outcome> {
  const { state } = workspace;
  const hadUnsaved = await hasUnsavedCode(workspace, { position: readContinuity(state).branches[workspace.stateKey] });
  const outcome = await takeThenResume(workspace, input);
  const mark = outcome.code?.outcome === "taken" ? await markIfAutomatic(workspace) : undefined;
  if (!mark) return outcome;
  const here = hadUnsaved || outcome.code!.merged ? undefined : mark;
  await state.locked("continuity", () => {
    const saved = readContinuity(state);
    const position = saved.branches[workspace.stateKey];
    const isItsCode = position?.via === "resumed" && (outcome.resumed || position.record === outcome.code!.record);
    if (isItsCode) writeContinuity(state, withPosition(saved, workspace.stateKey, { ...position, here }));
  });
  return outcome;
}
