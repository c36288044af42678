// Handovers, checkpoints, decisions and questions, as results show them.
import * as v from "valibot";
import { DIVERGENCES } from "../briefing/facts.ts";
import { FRESHNESS } from "../briefing/freshness.ts";

const maybe = v.optional(v.string());

export const ListedHandover = v.object({
  path: v.string(),
  tier: v.picklist(["same_episode", "same_worktree", "same_branch"]),
  divergence: v.picklist([...DIVERGENCES, "unknown"]),
  freshness: v.picklist(FRESHNESS),
  age_minutes: v.optional(v.number()),
  /** Why it is history. */
  history: maybe,
  /** A warning that it is dated in the future. */
  clock: maybe,
  /** Why none of its text is given. */
  withheld: maybe,
  created_at: maybe,
  derived: v.boolean(),
  device: maybe,
  trust: maybe,
  objective: v.string(),
});
export type ListedHandover = v.InferOutput<typeof ListedHandover>;

export const ResolvedHandover = v.object({
  caution: maybe,
  handover: v.nullable(v.object({ ...ListedHandover.entries, next_action: maybe, body: maybe })),
  /** The handover derived after it, and what that one observed. */
  since: v.optional(v.object({ path: v.string(), observed: v.string() })),
  /** The record from elsewhere that continues this checkout's position. */
  continued_by: maybe,
  warnings: v.array(v.string()),
});
export type ResolvedHandover = v.InferOutput<typeof ResolvedHandover>;

export const SavedHandover = v.object({
  path: v.string(),
  name: v.string(),
  warnings: v.array(v.string()),
  notices: v.array(v.string()),
});
export type SavedHandover = v.InferOutput<typeof SavedHandover>;

export const CheckpointView = v.object({
  path: v.string(),
  created_at: v.optional(v.string()),
  age_minutes: v.optional(v.number()),
  task: v.optional(v.string()),
  branch: v.optional(v.string()),
  head: v.optional(v.string()),
  derived: v.boolean(),
  body: v.string(),
});
export type CheckpointView = v.InferOutput<typeof CheckpointView>;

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
  branch: maybe,
  device: maybe,
  record: maybe,
  /** The whole entry under its heading. */
  text: v.string(),
});
export type DecisionView = v.InferOutput<typeof DecisionView>;

export const headingText = ({ date, title }: DecisionView): string => date ? `${date} — ${title}` : title;

export const QuestionView = v.object({
  number: v.number(),
  line: v.number(),
  task: v.optional(v.string()),
  text: v.string(),
  opened: v.optional(v.string()),
  resolved: v.optional(v.string()),
  answer: v.optional(v.string()),
  /** The branch that it belongs to, when that is not this one. */
  other_branch: maybe,
});
export type QuestionView = v.InferOutput<typeof QuestionView>;
