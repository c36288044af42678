// A plan, or the resume that followed it, as text for a person.
import { commandFor, type ResumeBy } from "../../core/advice.ts";
import { isReady, type PlanItem, type ResumePlan } from "../../core/plan/plan.ts";
import { labelOf, listing, nextRows, recordRow } from "../../core/record/wording.ts";
import { count, oneLine, type Paint, quoted, short } from "../../core/text.ts";
import type { Resumed } from "./results.ts";

const HEADLINES: Record<ResumePlan["status"], string> = {
  ready: "Ready to resume",
  ready_with_warnings: "Ready to resume, with warnings",
  requires_source_update: "The source needs updating first",
  conflict: "There is a conflict to settle",
  choose_record: "Choose a record",
  nothing_to_resume: "Nothing to resume",
  refused: "Refused",
};

export function planItemRows(heading: string, items: PlanItem[]): string[] {
  return listing(heading, items, ({ code, message }) => `${code}: ${oneLine(message)}`, Infinity);
}

export function planRows(plan: ResumePlan, paint: Paint, resumeBy?: ResumeBy): string[] {
  const { status, record, candidates = [], decisions = [] } = plan;
  const section = (name: string, text?: string): string[] => text ? [`${name}:`, quoted(text)] : [];
  return [
    `${paint(isReady(plan) ? "green" : "bold", HEADLINES[status])} (${status}).`,
    ...record ? [`  ${recordRow(record, paint)}`] : [],
    ...listing(`${count(candidates.length, "candidate")}:`, candidates, (candidate) => recordRow(candidate, paint)),
    ...plan.written_on
      ? [`These words were written at commit ${short(plan.written_on)}. The work went on after them.`]
      : [],
    ...section("Objective", plan.objective),
    ...section("Current State", plan.current_state),
    ...section("Next Action", plan.next_action),
    ...listing("Decisions:", decisions, oneLine),
    ...plan.decisions_left_out
      ? [`The record had no room for ${count(plan.decisions_left_out, "older decision")}.`]
      : [],
    ...planItemRows("Blockers:", plan.blockers),
    ...planItemRows("Warnings:", plan.warnings),
    ...nextRows(plan.advice.map((step) => commandFor(step, resumeBy))),
  ];
}

export function resumedRows(
  { resumed, plan, decisions_carried }: Resumed,
  paint: Paint,
  resumeBy?: ResumeBy,
): string[] {
  if (!resumed) return planRows(plan, paint, resumeBy);
  const remaining = plan.advice.filter((step) => step.do !== "resume" && step.do !== "dismiss");
  const carried = decisions_carried > 0 ? `, with ${count(decisions_carried, "decision")}` : "";
  return [
    `Resumed record ${short(plan.record!.id)} from ${labelOf(plan.record!)}${carried}.`,
    ...plan.decisions_left_out ? [`It had no room for ${count(plan.decisions_left_out, "older decision")}.`] : [],
    ...planItemRows("Warnings:", plan.warnings),
    ...nextRows(remaining.map((step) => commandFor(step))),
  ];
}
