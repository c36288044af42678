// The results of taking up a record, and a plan or a resume as text for a person.
import * as v from "valibot";
import { Locked, Position } from "../../core/lineage/views.ts";
import { isReady, type PlanItem, ResumePlan } from "../../core/plan/plan.ts";
import { labelOf, listing, recordRow } from "../../core/record/wording.ts";
import { choiceRows } from "../../core/standing/rows.ts";
import { count, oneLine, type Paint, quoted, short } from "../../core/text.ts";
import { CodeTaken } from "../carry/results.ts";
import { Synced } from "../sync/results.ts";

export const Resumed = v.object({
  resumed: v.boolean(),
  plan: ResumePlan,
  handover: v.optional(v.string()),
  decisions_carried: v.number(),
  position: v.optional(Position),
  /** It was handed to this person, who has now accepted it. */
  accepted: v.optional(v.boolean()),
});
export type Resumed = v.InferOutput<typeof Resumed>;

export const notResumed = (plan: ResumePlan): Resumed => ({ resumed: false, plan, decisions_carried: 0 });

export const Arrived = v.object({
  sync: Synced,
  ...Resumed.entries,
  /** How many offers wait, when all of them are on other branches. */
  elsewhere: v.optional(v.number()),
  code: v.optional(CodeTaken),
  /** Whether the answer to a hand-over has reached the remote. */
  sender_told: v.optional(v.boolean()),
  /** The branch that was briefed, and private work that waits and cannot be read here. */
  branch: v.optional(v.string()),
  locked: v.optional(Locked),
  briefing: v.optional(v.string()),
});
export type Arrived = v.InferOutput<typeof Arrived>;

/** Offers that are all on other branches, if several or older, are news, and no obstacle to the work on this one. */
export const isBlocked = ({ resumed, plan, code, elsewhere }: Omit<Arrived, "sync">): boolean =>
  code?.outcome === "refused" || !resumed && plan.blockers.length > 0 && elsewhere === undefined;

const HEADLINES: Record<ResumePlan["status"], string> = {
  ready: "Ready to resume",
  ready_with_warnings: "Ready to resume, with warnings",
  requires_source_update: "The source needs updating first",
  conflict: "There is a conflict to settle",
  choose_record: "Choose a record",
  nothing_to_resume: "Nothing to resume",
  refused: "Refused",
};

/** What these say, a standing says better. */
const ABOUT_CODE = /^(head_missing|branch_differs|local_behind|source_(diverged|incomplete|unknown)|code_waiting)$/;

const ABOUT_FORK = /^(line_diverged|would_diverge)$/;

/** A briefing has labels for these. */
const IN_BRIEFING = /^(local_ahead|local_dirty|record_stale|clock_ahead|continued_by_unlisted)$/;

function concernRows({ blockers, warnings, standing }: ResumePlan, { hasBriefing = false } = {}): string[] {
  const isSaid = ({ code }: PlanItem): boolean =>
    ABOUT_FORK.test(code) && /^(forked|here)$/.test(standing?.state ?? "")
    || ABOUT_CODE.test(code) && standing?.about_code !== undefined || hasBriefing && IN_BRIEFING.test(code);
  const rows = (heading: string, items: PlanItem[]): string[] =>
    listing(
      heading,
      items.filter((item) => !isSaid(item)),
      ({ code, message }) => `${code}: ${oneLine(message)}`,
      Infinity,
    );
  const codes = [...blockers, ...warnings].filter(({ code }) => ABOUT_CODE.test(code)).map(({ code }) => ` [${code}]`);
  const ofCode = standing?.about_code && !hasBriefing ? [standing.about_code + codes.join("")] : [];
  return [...rows("Blockers:", blockers), ...rows("Warnings:", warnings), ...ofCode];
}

export function planRows(plan: ResumePlan, paint: Paint): string[] {
  const { status, record, standing, candidates = [], decisions = [] } = plan;
  const section = (name: string, text?: string): string[] => text ? [`${name}:`, quoted(text)] : [];
  return [
    `${paint(isReady(plan) ? "green" : "bold", HEADLINES[status])} (${status}).`,
    ...record ? [`  ${recordRow(record, paint)}`] : [],
    ...standing && /^(forked|done|merged|passed_over)$/.test(standing.state) ? [standing.headline] : [],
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
    ...concernRows(plan),
    ...choiceRows(plan.choices),
  ];
}

/** With `hasBriefing`, it leaves out what the briefing that follows says. */
export function resumedRows(
  { resumed, plan, decisions_carried }: Resumed,
  paint: Paint,
  hasBriefing = false,
): string[] {
  if (!resumed) return planRows(plan, paint);
  const decisions = decisions_carried > 0 ? `, with ${count(decisions_carried, "decision")}` : "";
  const passed = plan.warnings.some(({ code }) => ABOUT_FORK.test(code)) ? " The other side is passed over." : "";
  return [
    `Resumed record ${short(plan.record!.id)} from ${labelOf(plan.record!)}${decisions}.${passed}`,
    ...plan.decisions_left_out && !hasBriefing
      ? [`It had no room for ${count(plan.decisions_left_out, "older decision")}.`]
      : [],
    ...concernRows(plan, { hasBriefing }),
    ...hasBriefing ? [] : choiceRows(plan.choices),
    ...plan.start_task ? ["To start its task here:", `  ${plan.start_task}`] : [],
  ];
}
