// Finds where the task, the handover and git have drifted apart.
import * as v from "valibot";
import { ageOf, isOvertaken, type Quotable } from "../../core/briefing/facts.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { textField } from "../../core/state/fields.ts";
import { describeAge } from "../../core/time.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { currentEpisode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { currentTask, isActive, type Task } from "../../workspace/state/task.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { gatherFacts } from "../briefing/briefing.ts";
import { breachesOf } from "../tasks/contract.ts";

export const Drift = v.object({ code: v.string(), message: v.string() });
export type Drift = v.InferOutput<typeof Drift>;

function handoverDrift({ path, history, freshness, divergence }: Quotable): Drift[] {
  const drift = (label: string, cause: string): Drift => ({
    code: `handover_${label}`,
    message: `${path} ${cause}. Run majordomus handover to write a current one.`,
  });
  return [
    ...history ? [drift(freshness, `is history: ${history}`)] : [],
    ...divergence === "diverged" ? [drift(divergence, "was written at a commit that this branch no longer has")] : [],
  ];
}

function taskDrift({ fields }: Task, now: Date, policy: Policy): Drift[] {
  const age = ageOf(textField(fields, "checkpoint_at") ?? textField(fields, "started_at"), now, policy);
  const cause = `The active task was last recorded ${describeAge(age.age_minutes)}.`;
  const message = `${cause} Run majordomus checkpoint, or majordomus finish if it is over.`;
  return age.freshness === "stale" ? [{ code: "task_stale", message }] : [];
}

export async function findDrift(workspace: Workspace): Promise<{ drift: Drift[] }> {
  const policy = await readPolicy(workspace);
  const task = currentTask(workspace);
  const episode = currentEpisode(workspace)?.id;
  const reader = new LenientReader();
  const { handover, standing, travel, problems } = await gatherFacts(workspace, { episode, policy, reader });
  const elsewhere = isOvertaken({ standing, travel }) ? [`${standing!.current!.headline} Run majordomus status.`] : [];
  return {
    drift: [
      ...isActive(task) ? [...await breachesOf(workspace, task), ...taskDrift(task, workspace.now(), policy)] : [],
      ...handover ? handoverDrift(handover.record) : [],
      ...elsewhere.map((message) => ({ code: "moved_on", message })),
      ...problems.map((message) => ({ code: "unreadable", message })),
    ],
  };
}
