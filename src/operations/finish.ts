import * as v from "valibot";
import { EXIT } from "../core/failure.ts";
import { Finished, TASK_OUTCOMES } from "../core/results/task.ts";
import { unmetText } from "../core/wording/task.ts";
import { finishTask } from "../workflows/task/finish.ts";
import { phrase } from "./inputs.ts";
import { defineOperation, described } from "./operation.ts";

export default defineOperation({
  command: "finish",
  summary: "End the task with an outcome",
  details: "The outcome completed needs the scope kept, no open question and, when given, a passing command. "
    + "Any other outcome is always accepted. To judge a task or a push and write nothing, use finish --check.",
  example: `majordomus finish --outcome completed --verify-command "npm test"`,
  kind: "command",
  commandLineOnly: ["verify_command"],
  input: v.strictObject({
    outcome: v.optional(described(v.picklist(TASK_OUTCOMES), "How it ended (completed by default)", "OUTCOME")),
    verify_command: v.optional(phrase("COMMAND", "A shell command that has to pass for completed")),
  }),
  output: Finished,
  run: (input, env) => finishTask(env, input),
  exit: ({ finished }) => finished ? EXIT.done : EXIT.declined,
  text: ({ finished, task, outcome, unmet }, paint) =>
    finished ? `Finished ${task}: ${outcome}` : unmetText(task, unmet, paint),
});
