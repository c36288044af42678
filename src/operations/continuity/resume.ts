import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { ResumePlan } from "../../core/plan/plan.ts";
import { count, lines, short } from "../../core/text.ts";
import { Position } from "../../host/state/continuity.ts";
import { defineOperation, type Paint } from "../operation.ts";
import { findingRows, PLAN_INPUT, planRows } from "./plan.ts";
import { resumeRecord } from "./resumption.ts";
import { labelOf, nextRows } from "./wording.ts";

export const Resumed = v.object({
  resumed: v.boolean(),
  plan: ResumePlan,
  handover: v.optional(v.string()),
  decisions_carried: v.number(),
  position: v.optional(Position),
});
export type Resumed = v.InferOutput<typeof Resumed>;

export function resumedRows({ resumed, plan, decisions_carried }: Resumed, paint: Paint): string[] {
  if (!resumed) return planRows(plan, paint);
  const carried = decisions_carried > 0 ? `, with ${count(decisions_carried, "decision")}` : "";
  return [
    `Resumed record ${short(plan.record!.id)} from ${labelOf(plan.record!)}${carried}.`,
    ...findingRows("Warnings:", plan.warnings),
    ...nextRows(plan.actions.filter((action) => !action.startsWith("majordomus continuity "))),
  ];
}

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
