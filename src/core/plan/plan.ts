// The shape of a plan for a resume, and of the concerns that its checks raise.
import * as v from "valibot";
import { RELATIONS } from "../lineage/graph.ts";
import { RecordView, TaskView } from "../record/view.ts";
import { Choice, Standing } from "../standing/standing.ts";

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
  /** How the record's work stands here. After a resume, that is how it stands now. */
  standing: v.optional(Standing),
  /** Alternatives, of which a person takes one. */
  choices: v.array(Choice),
  /** The command that starts the record's task here, for after a resume. */
  start_task: v.optional(v.string()),
  /** The commands of the choices, then that one. */
  actions: v.array(v.string()),
  restores: Components,
  recomputes: Components,
});
export type ResumePlan = v.InferOutput<typeof ResumePlan>;

/** Something that a check found, and the verdict that it asks for at least. */
export interface Concern extends PlanItem {
  effect: Exclude<typeof VERDICTS[number], "ready">;
}

export const warning = (code: string, message: string): Concern => ({ code, message, effect: "ready_with_warnings" });

export const isReady = ({ status }: ResumePlan): boolean => status === "ready" || status === "ready_with_warnings";

/** The members of a plan that say what to do next. */
export function advising(
  choices: Choice[],
  start_task?: string,
): Pick<ResumePlan, "choices" | "start_task" | "actions"> {
  return {
    choices,
    start_task,
    actions: [...choices.map(({ command }) => command), ...start_task ? [start_task] : []],
  };
}
