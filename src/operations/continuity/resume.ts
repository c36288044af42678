import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { Resumed } from "../../core/results/resume.ts";
import { lines } from "../../core/text.ts";
import { resumedRows } from "../../core/wording/plan.ts";
import { resumeRecord } from "../../workflows/resume/resume.ts";
import { PLAN_INPUT } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "continuity resume",
  summary: "Take up a record in this checkout, if its plan allows",
  details: "It writes the handover and the decisions into local state, and changes no tracked file. "
    + "Naming one head of a diverged line passes over the others. The exit status is 10 unless it resumed.",
  example: "majordomus continuity resume --record 3fa9c1",
  kind: "command",
  input: v.strictObject(PLAN_INPUT),
  output: Resumed,
  run: (input, env) => resumeRecord(env, input),
  exit: ({ resumed }) => resumed ? EXIT.done : EXIT.declined,
  text: (result, paint) => lines(result.handover, resumedRows(result, paint)),
});
