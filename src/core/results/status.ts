// The result of `status`.
import * as v from "valibot";
import { RecordView } from "../record/view.ts";
import { HeldBack, Locked } from "./store.ts";

const maybe = v.optional(v.string());

export const Status = v.object({
  /** Absent on a detached HEAD. */
  branch: maybe,
  rebasing: v.boolean(),
  /** The title of the active task. */
  task: maybe,
  /** How to take the handover's text. */
  caution: maybe,
  handover: v.nullable(v.object({
    state: v.picklist(["current", "done", "moved_on", "stale", "withheld"]),
    objective: maybe,
    /** Given only when the state is `current`. */
    next_action: maybe,
    /** The device that it came from. Absent when it was written here. */
    device: maybe,
    /** Nobody wrote it. */
    derived: v.optional(v.boolean()),
    trust: maybe,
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
