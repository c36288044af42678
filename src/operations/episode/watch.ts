import * as v from "valibot";
import { isOvertaken, type Quotable } from "../../core/briefing/facts.ts";
import { ageOf } from "../../core/briefing/freshness.ts";
import { describeOvertaking } from "../../core/briefing/phrases.ts";
import { EXIT } from "../../core/failure.ts";
import { textField } from "../../core/local/fields.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { lines, oneLine } from "../../core/text.ts";
import { describeAge } from "../../core/time.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { currentTask, isActive, type Task } from "../../host/state/task.ts";
import { defineOperation } from "../operation.ts";
import { breachesOf } from "../work/contract.ts";
import { gatherFacts } from "./gather.ts";
import { Reading } from "./reading.ts";

const Drift = v.object({ code: v.string(), message: v.string() });
type Drift = v.InferOutput<typeof Drift>;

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

function silence({ fields }: Task, now: Date, policy: Policy): Drift[] {
  const age = ageOf(textField(fields, "checkpoint_at") ?? textField(fields, "started_at"), now, policy);
  const cause = `The active task was last recorded ${describeAge(age.age_minutes)}.`;
  const message = `${cause} Run majordomus checkpoint, or majordomus finish if it is over.`;
  return age.freshness === "stale" ? [{ code: "task_stale", message }] : [];
}

export default defineOperation({
  command: "watch",
  summary: "Report drift between the task, the records and git",
  details: "It looks once, writes nothing, and exits 11 when anything has drifted.",
  example: "majordomus watch",
  kind: "query",
  input: v.strictObject({}),
  output: v.object({ drift: v.array(Drift) }),
  async run(_, env) {
    const checkout = await env.checkout();
    const policy = await readPolicy(checkout);
    const task = currentTask(checkout.state);
    const episode = currentEpisode(checkout.state, env.variables)?.id;
    const { handover, travel, problems } = await gatherFacts(env, {
      episode,
      policy,
      reading: new Reading(),
    });
    const elsewhere = isOvertaken(travel) ? describeOvertaking(travel) : [];
    return {
      drift: [
        ...isActive(task) ? [...await breachesOf(checkout, task), ...silence(task, env.now(), policy)] : [],
        ...handover ? handoverDrift(handover.record) : [],
        ...elsewhere.map((message) => ({ code: "moved_on", message })),
        ...problems.map((message) => ({ code: "unreadable", message })),
      ],
    };
  },
  exit: ({ drift }) => drift.length > 0 ? EXIT.drift : EXIT.done,
  text: ({ drift }, paint) =>
    lines(drift.map(({ code, message }) => `${paint("yellow", code)}: ${oneLine(message)}`)) || "Nothing has drifted.",
});
