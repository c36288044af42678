// The results of `status` and `continuity status`.
import * as v from "valibot";
import { HeldBack, LastSync, LineView, Locked, Position, StoreView } from "../../core/lineage/views.ts";
import { DeviceView, DiagnosticView, RecordView } from "../../core/record/view.ts";

export const Status = v.object({
  /** Absent on a detached HEAD. */
  branch: v.optional(v.string()),
  rebasing: v.boolean(),
  /** The title of the active task. */
  task: v.optional(v.string()),
  /** How to take the handover's text. */
  caution: v.optional(v.string()),
  handover: v.nullable(v.object({
    state: v.picklist(["current", "done", "moved_on", "stale", "withheld"]),
    objective: v.optional(v.string()),
    /** Given only when the state is `current`. */
    next_action: v.optional(v.string()),
    /** The device that it came from. Absent when it was written here. */
    device: v.optional(v.string()),
    /** Nobody wrote it. */
    derived: v.optional(v.boolean()),
    trust: v.optional(v.string()),
    age_minutes: v.optional(v.number()),
  })),
  questions: v.array(v.string()),
  /** The likeliest of the offers. */
  waiting: v.array(RecordView),
  waiting_total: v.number(),
  locked: v.optional(Locked),
  /** The trusted devices that cannot read what automatic sync sends from here. */
  left_out: v.optional(v.array(v.string())),
  held_back: v.optional(v.array(HeldBack)),
  synced_minutes_ago: v.optional(v.number()),
  unsent: v.object({ handover: v.boolean(), records: v.number(), commits: v.number(), files: v.number() }),
  /** The files that could not be read. */
  problems: v.array(v.string()),
  next: v.array(v.string()),
});
export type Status = v.InferOutput<typeof Status>;

export const StoreStatus = v.object({
  repository: v.string(),
  device: v.nullable(DeviceView),
  branch: v.string(),
  head: v.optional(v.string()),
  working_tree: v.picklist(["clean", "dirty"]),
  position: v.optional(Position),
  store: StoreView,
  last_sync: v.optional(LastSync),
  lines: v.array(LineView),
  resumable: v.array(RecordView),
  diagnostics: v.array(DiagnosticView),
  next: v.array(v.string()),
});
export type StoreStatus = v.InferOutput<typeof StoreStatus>;
