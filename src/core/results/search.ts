// The result of `search`.
import * as v from "valibot";
import { TRUSTS } from "../trust.ts";

const maybe = v.optional(v.string());

export const Match = v.object({
  kind: v.picklist(["decision", "handover", "question"]),
  /** A decision's heading, a handover's Objective, or the question. */
  title: v.string(),
  /** The passage that was found, or else the reason, the Next Action or the answer. */
  excerpt: maybe,
  /** Absent for what this checkout has not published. */
  record: maybe,
  device: maybe,
  branch: maybe,
  at: maybe,
  trust: v.optional(v.picklist(TRUSTS)),
});
export type Match = v.InferOutput<typeof Match>;

export const Matches = v.object({ caution: v.string(), matches: v.array(Match), total: v.number() });
export type Matches = v.InferOutput<typeof Matches>;
