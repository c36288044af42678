import * as v from "valibot";
import { EXIT } from "../../core/failure.ts";
import { isReady, type PlanItem, ResumePlan } from "../../core/plan/plan.ts";
import { count, lines, oneLine, quoted } from "../../core/text.ts";
import { defineOperation, flag, type Paint } from "../operation.ts";
import { openClone } from "./clone.ts";
import { OptionalRecordName } from "./naming.ts";
import { makePlan } from "./planning.ts";
import { readStanding } from "./standing.ts";
import { listing, nextRows, recordRow } from "./wording.ts";

export const PLAN_INPUT = {
  record: OptionalRecordName,
  accept_source: flag("Go on although this checkout's commit or branch is not the record's"),
};

const VERDICTS: Record<ResumePlan["status"], string> = {
  ready: "Ready to resume",
  ready_with_warnings: "Ready to resume, with warnings",
  requires_source_update: "The source needs updating first",
  conflict: "There is a conflict to settle",
  choose_record: "Choose a record",
  nothing_to_resume: "Nothing to resume",
  refused: "Refused",
};

export function findingRows(heading: string, items: PlanItem[]): string[] {
  return listing(heading, items, ({ code, message }) => `${code}: ${oneLine(message)}`, Infinity);
}

export function planRows(plan: ResumePlan, paint: Paint): string[] {
  const { status, record, candidates = [], decisions = [] } = plan;
  const section = (name: string, text?: string): string[] => text ? [`${name}:`, quoted(text)] : [];
  return [
    `${paint(isReady(plan) ? "green" : "bold", VERDICTS[status])} (${status}).`,
    ...record ? [`  ${recordRow(record, paint)}`] : [],
    ...listing(`${count(candidates.length, "candidate")}:`, candidates, (candidate) => recordRow(candidate, paint)),
    ...section("Objective", plan.objective),
    ...section("Current State", plan.current_state),
    ...section("Next Action", plan.next_action),
    ...listing("Decisions:", decisions, oneLine),
    ...findingRows("Blockers:", plan.blockers),
    ...findingRows("Warnings:", plan.warnings),
    ...nextRows(plan.actions),
  ];
}

export default defineOperation({
  command: "continuity plan",
  summary: "Check a record's signer, lineage and source, and say whether it can be resumed here",
  details: "It writes nothing and runs none of the commands that it recommends. "
    + "The exit status is 0 when the record is ready or there is nothing to resume, else 10.",
  example: "majordomus continuity plan --record 3fa9c1",
  kind: "query",
  input: v.strictObject(PLAN_INPUT),
  output: ResumePlan,
  async run(input, env) {
    const clone = await openClone(env, { keepsCache: false });
    return (await makePlan(clone, await readStanding(clone), input)).plan;
  },
  exit: (plan) => isReady(plan) || plan.status === "nothing_to_resume" ? EXIT.done : EXIT.declined,
  text: (plan, paint) => lines(planRows(plan, paint)),
});
