import * as v from "valibot";
import { EXIT, Failure } from "../../core/failure.ts";
import { lines } from "../../core/text.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import type { StateDirectory } from "../../host/state/directory.ts";
import { currentTask, type Task, updateTask } from "../../host/state/task.ts";
import { runVerifyCommand } from "../../host/verify-command.ts";
import { logEvent } from "../log.ts";
import { defineOperation, described } from "../operation.ts";
import { Breach, breachesOf } from "./contract.ts";
import { phrase } from "./input.ts";
import { breachLines } from "./judgement.ts";

const OUTCOMES = ["completed", "partial", "blocked", "no_match", "failed", "handed_over"] as const;

/** Work that was handed over may come back, so such a task can still be finished. */
function unfinishedTask(state: StateDirectory): Task {
  const task = currentTask(state);
  if (task?.outcome === "active" || task?.outcome === "handed_over") return task;
  const remedy = "Begin one with majordomus start TITLE.";
  if (!task) throw new Failure("missing", "no_task", `There is no task to finish. ${remedy}`);
  throw new Failure("state", "task_finished", `Task ${task.id} is already finished (${task.outcome}). ${remedy}`);
}

/** A rebase or a new branch is ordinary on the way to done, so neither stands in the way of `completed`. */
async function unmetByTask(task: Task, env: Environment): Promise<Breach[]> {
  const breaches = await breachesOf(await env.checkout(), task);
  return breaches.filter(({ code }) => code === "scope" || code === "open_question");
}

async function unmetByCommand(command: string | undefined, env: Environment): Promise<Breach[]> {
  const status = command === undefined ? 0 : await runVerifyCommand(command, env);
  const ended = status < 0 ? "was stopped" : `exited with ${status}`;
  return status === 0 ? [] : [{ code: "verification", message: `The verify command ${ended}. Make it pass.` }];
}

export default defineOperation({
  command: "finish",
  summary: "End the task with an outcome",
  details: "The outcome completed needs the scope kept, no open question and, when given, a passing command. "
    + "Any other outcome is always accepted. To judge a task or a push and write nothing, use finish --check.",
  example: `majordomus finish --outcome completed --verify-command "npm test"`,
  kind: "command",
  commandLineOnly: ["verify_command"],
  input: v.strictObject({
    outcome: v.optional(described(v.picklist(OUTCOMES), "How it ended (completed by default)", "OUTCOME")),
    verify_command: v.optional(phrase("COMMAND", "A shell command that has to pass for completed")),
  }),
  output: v.object({ finished: v.boolean(), task: v.string(), outcome: v.picklist(OUTCOMES), unmet: v.array(Breach) }),
  async run({ outcome = "completed", verify_command }, before) {
    const { state } = await before.checkout();
    const { id } = unfinishedTask(state);
    const isJudged = outcome === "completed";
    const failed = isJudged ? await unmetByCommand(verify_command, before) : [];
    // The command may have run for long, and the checkout may have moved meanwhile.
    const env = createEnvironment(before);
    return state.locked("task", async () => {
      const task = unfinishedTask(state);
      if (task.id !== id) {
        throw new Failure("state", "task_replaced", `Task ${id} was replaced meanwhile. Run majordomus history.`);
      }
      const unmet = [...isJudged ? await unmetByTask(task, env) : [], ...failed];
      if (unmet.length > 0) {
        const codes = [...new Set(unmet.map(({ code }) => code))];
        await logEvent(env, { event: "task.refused", task_id: id, outcome, unmet: codes });
      } else {
        updateTask(state, { outcome });
        await logEvent(env, { event: "task.finished", task_id: id, outcome });
      }
      return { finished: unmet.length === 0, task: id, outcome, unmet };
    });
  },
  exit: ({ finished }) => finished ? EXIT.done : EXIT.declined,
  text: ({ finished, task, outcome, unmet }, paint) =>
    finished ? `Finished ${task}: ${outcome}` : lines(
      `Task ${task} is not completed, and stays as it was.`,
      breachLines(unmet, paint("red", "blocker")),
      "To end it anyway, run majordomus finish --outcome partial.",
    ),
});
