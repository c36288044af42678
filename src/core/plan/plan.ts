// The shape of a plan for a resume, and of the concerns that its checks raise.
import * as v from "valibot";
import { Advice, commandFor } from "../advice.ts";
import { RELATIONS } from "../lineage/graph.ts";
import { RecordView, TaskView } from "../record/view.ts";

/** The verdicts on a record, the gravest first. */
export const VERDICTS = ["refused", "conflict", "requires_source_update", "ready_with_warnings", "ready"] as const;

export const RESTORES = ["handover", "intent", "issue", "decisions", "next_action", "lineage", "provenance"] as const;
export const RECOMPUTES = ["worktree", "repository_id", "episode", "working_context", "source_state"] as const;

const Components = v.array(v.picklist([...RESTORES, ...RECOMPUTES]));
export const PlanItem = v.object({ code: v.string(), message: v.string() });
export type PlanItem = v.InferOutput<typeof PlanItem>;

export const SourceCheck = v.object({
  relation: v.picklist([
    "exact",
    "local_ahead",
    "local_behind",
    "diverged",
    "head_missing",
    "branch_differs",
    "unknown",
  ]),
  expected_branch: v.optional(v.string()),
  expected_head: v.optional(v.string()),
  local_branch: v.optional(v.string()),
  local_head: v.optional(v.string()),
  origin_dirty: v.boolean(),
  origin_changed: v.optional(v.array(v.string())),
  origin_changed_total: v.number(),
  local_dirty: v.boolean(),
  same_uncommitted_work: v.optional(v.boolean()),
});
export type SourceCheck = v.InferOutput<typeof SourceCheck>;

export const ResumePlan = v.object({
  status: v.picklist([...VERDICTS, "choose_record", "nothing_to_resume"]),
  record: v.optional(RecordView),
  lineage: v.optional(v.picklist(RELATIONS)),
  source: v.optional(SourceCheck),
  task: v.optional(TaskView),
  milestone: v.optional(v.string()),
  /** How to take the three sections. */
  caution: v.optional(v.string()),
  /** The commit at which they were written, when the record is of a later one. */
  written_on: v.optional(v.string()),
  objective: v.optional(v.string()),
  current_state: v.optional(v.string()),
  next_action: v.optional(v.string()),
  decisions: v.optional(v.array(v.string())),
  /** How many older ones the record had no room for. */
  decisions_left_out: v.optional(v.number()),
  candidates: v.optional(v.array(RecordView)),
  blockers: v.array(PlanItem),
  warnings: v.array(PlanItem),
  /** What to do next, and the same as commands. */
  advice: v.array(Advice),
  actions: v.array(v.string()),
  restores: Components,
  recomputes: Components,
});
export type ResumePlan = v.InferOutput<typeof ResumePlan>;

/** Something that a check found, and the verdict that it asks for at least. */
export interface Concern extends PlanItem {
  effect: Exclude<typeof VERDICTS[number], "ready">;
  /** What would mend it. */
  advice?: Advice[];
}

export function warning(code: string, message: string, advice?: Advice[]): Concern {
  return { code, message, effect: "ready_with_warnings", advice };
}

export const isReady = ({ status }: ResumePlan): boolean => status === "ready" || status === "ready_with_warnings";

/** The members of a plan that say what to do next. A step that two checks ask for is given once. */
export function advising(steps: Advice[]): Pick<ResumePlan, "advice" | "actions"> {
  const byCommand = new Map(steps.map((step) => [commandFor(step), step]));
  return { advice: [...byCommand.values()], actions: [...byCommand.keys()] };
}
