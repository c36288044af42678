// The commands that start, check and finish a task.
import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { lines } from "../../core/text.ts";
import { inCheckout, inRepository } from "../../workspace/open.ts";
import { phrase } from "../inputs.ts";
import { defineOperation, described, flag, option } from "../operation.ts";
import { checkContract, describeUnmet, Judgement, judgementText } from "./contract.ts";
import { Finished, finishTask, Started, startTask, TASK_OUTCOMES } from "./tasks.ts";

export const startCommand = defineOperation({
  command: "start",
  summary: "Start a task on this branch",
  details: "A task is optional. It gives handovers a title, and gives finish and the pre-push hook a scope to hold. "
    + "One that is started on the default branch goes to the first branch that hands over with it.",
  example: `majordomus start "Round VAT per invoice" --scope src/vat,test`,
  kind: "command",
  input: v.strictObject({
    title: v.optional(phrase("TITLE", "What the task is", BOUNDS.name)),
    amend: flag("Change the title or scope of this branch's task, instead of starting one"),
    scope: v.optional(described(
      v.array(v.string()),
      "Paths that it may touch, from the top of the repository, between commas. None means everything",
      "PATHS",
    )),
    profile: v.optional(phrase("LABEL", "The kind of work (implementation by default)", BOUNDS.reference)),
    owner: v.optional(phrase("NAME", "Who does it (your user name by default)", BOUNDS.name)),
  }),
  positional: ["title"],
  output: Started,
  run: inCheckout(startTask),
  text: ({ id, title, scope, path }, _, { amend }) =>
    lines(`${amend ? "Amended" : "Started"} ${id}: ${title}`, `Scope: ${scope.join(", ") || "everything"}`, path),
});

export const finishCommand = defineOperation({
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
  run: inCheckout(finishTask),
  exit: ({ finished }) => finished ? EXIT.done : EXIT.declined,
  text: ({ finished, task, outcome, unmet }, paint) =>
    finished ? `Finished ${task}: ${outcome}` : describeUnmet(task, unmet, paint),
});

export const finishCheckCommand = defineOperation({
  command: "finish --check",
  summary: "Say whether the active task keeps its contract, and write nothing",
  details: "It fails when the task's branch or history has changed under it, when files outside its scope were "
    + "touched, or when a question is open. With --pushed only the scope blocks, and the rest warns.",
  example: "majordomus finish --check",
  kind: "query",
  commandLineOnly: ["pushed"],
  input: v.strictObject({
    pushed: option("FILE", "Judge the branches in git's pre-push lines, read from this file (- is standard input)"),
  }),
  output: v.object({ ok: v.boolean(), branches: v.array(Judgement) }),
  run: inRepository(checkContract),
  exit: ({ ok }) => ok ? EXIT.done : EXIT.declined,
  text: ({ branches }, paint) => lines(branches.map((judgement) => judgementText(judgement, paint))),
});
