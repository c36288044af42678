// A decision as results show it.
import * as v from "valibot";

export const DecisionView = v.object({
  number: v.number(),
  date: v.optional(v.string()),
  title: v.string(),
  task: v.optional(v.string()),
  head: v.optional(v.string()),
  why: v.optional(v.string()),
  rejected: v.optional(v.string()),
  evidence: v.optional(v.string()),
  supersedes: v.optional(v.string()),
  superseded_by: v.optional(v.number()),
  /** With `--all`: where it was first published, or recorded. */
  branch: v.optional(v.string()),
  device: v.optional(v.string()),
  record: v.optional(v.string()),
  /** The whole entry under its heading. */
  text: v.string(),
});
export type DecisionView = v.InferOutput<typeof DecisionView>;

export const headingText = ({ date, title }: DecisionView): string => date ? `${date} — ${title}` : title;
