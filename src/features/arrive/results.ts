// The results of taking up a record.
import * as v from "valibot";
import { Locked, Position } from "../../core/lineage/views.ts";
import { ResumePlan } from "../../core/plan/plan.ts";
import { CodeTaken } from "../carry/results.ts";
import { Synced } from "../sync/results.ts";

export const Resumed = v.object({
  resumed: v.boolean(),
  plan: ResumePlan,
  handover: v.optional(v.string()),
  decisions_carried: v.number(),
  position: v.optional(Position),
});
export type Resumed = v.InferOutput<typeof Resumed>;

export const Arrived = v.object({
  sync: Synced,
  ...Resumed.entries,
  /** How many offers wait, when all of them are on other branches. */
  elsewhere: v.optional(v.number()),
  code: v.optional(CodeTaken),
  /** The branch that was briefed, and private work that waits and cannot be read here. */
  branch: v.optional(v.string()),
  locked: v.optional(Locked),
  briefing: v.optional(v.string()),
});
export type Arrived = v.InferOutput<typeof Arrived>;

/** Several offers that are all on other branches are news, and no obstacle to the work on this one. */
export const isBlocked = ({ resumed, plan, code, elsewhere }: Omit<Arrived, "sync">): boolean =>
  code?.outcome === "refused" || !resumed && plan.blockers.length > 0 && elsewhere === undefined;
