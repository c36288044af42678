import * as v from "valibot";
import { BOUNDS } from "../core/record/format.ts";
import { Started } from "../core/results/task.ts";
import { lines } from "../core/text.ts";
import { startTask } from "../workflows/task/start.ts";
import { phrase } from "./inputs.ts";
import { defineOperation, described, flag } from "./operation.ts";

export default defineOperation({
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
  run: (input, env) => startTask(env, input),
  text: ({ id, title, scope, path }, _, { amend }) =>
    lines(`${amend ? "Amended" : "Started"} ${id}: ${title}`, `Scope: ${scope.join(", ") || "everything"}`, path),
});
