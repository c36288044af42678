import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { isReady, ResumePlan } from "../../core/plan/plan.ts";
import { lines } from "../../core/text.ts";
import { planRows } from "../../core/wording/plan.ts";
import { planOnly } from "../../workflows/resume/make-plan.ts";
import { PLAN_INPUT } from "../inputs.ts";
import { defineOperation } from "../operation.ts";

export default defineOperation({
  command: "continuity plan",
  summary: "Check a record's signer, lineage and source, and say whether it can be resumed here",
  details: "It writes nothing and runs none of the commands that it recommends. "
    + "The exit status is 0 when the record is ready or there is nothing to resume, else 10.",
  example: "majordomus continuity plan --record 3fa9c1",
  kind: "query",
  input: v.strictObject(PLAN_INPUT),
  output: ResumePlan,
  run: (input, env) => planOnly(env, input),
  exit: (plan) => isReady(plan) || plan.status === "nothing_to_resume" ? EXIT.done : EXIT.declined,
  text: (plan, paint) => lines(planRows(plan, paint)),
});
