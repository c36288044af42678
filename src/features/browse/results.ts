// The results of `log`, `show`, `records` and `search`.
import * as v from "valibot";
import { FRESHNESS } from "../../core/briefing/facts.ts";
import { LineView } from "../../core/lineage/views.ts";
import { KINDS } from "../../core/memory.ts";
import { ANSWERS } from "../../core/people/handed.ts";
import { DiagnosticView, RecordView, TaskView } from "../../core/record/view.ts";
import { WHOSE } from "../../core/standing/standing.ts";
import { ShownQuote } from "../../core/state/quote-views.ts";
import { TRUSTS } from "../../core/trust.ts";

/** Absent on a record that has been continued. */
const End = v.optional(v.picklist(["head", "completed", "merged", "handed_on", "passed_over"]));

/** The decision that supersedes another. It has no record until it is published. */
const Replacement = v.optional(
  v.object({ title: v.string(), record: v.optional(v.string()), entry: v.optional(v.number()) }),
);

/** What a record has to do with other people. An untrusted one has none of these. */
export const AmongPeople = v.object({
  ...v.pick(RecordView, ["person", "handed"]).entries,
  /** The answer to a record that was handed over. Absent when it got none, and needs none any more. */
  answer: v.optional(v.picklist(ANSWERS)),
  /** It is among what `status` lists as other people's work. */
  theirs: v.optional(v.boolean()),
});
export type AmongPeople = v.InferOutput<typeof AmongPeople>;

export const PlacedView = v.object({
  ...RecordView.entries,
  ...AmongPeople.entries,
  freshness: v.picklist(FRESHNESS),
  whose: v.picklist(WHOSE),
  end: End,
  /** It is this branch's position. */
  here: v.boolean(),
});
export type PlacedView = v.InferOutput<typeof PlacedView>;

export const LogEntry = v.object({
  ...PlacedView.entries,
  /** The nearest shown record that it continues, else its parent when the store holds that. */
  follows: v.optional(v.string()),
  /** The passage that was searched for, or else the Next Action. An untrusted record has none. */
  excerpt: v.optional(v.string()),
});
export type LogEntry = v.InferOutput<typeof LogEntry>;

const LINE_KINDS = ["mine", "handed_to_me", "handed_over", "theirs"] as const;
export type LineKind = typeof LINE_KINDS[number];

export const LogLine = v.object({
  id: v.string(),
  /** Once a person has pairs, whose the work is. Absent when nobody here can go on with it, or it has ended. */
  kind: v.optional(v.picklist(LINE_KINDS)),
  state: v.picklist(["linear", "diverged"]),
  title: v.optional(v.string()),
  heads: v.number(),
  matched: v.number(),
  records: v.array(LogEntry),
});
export type LogLine = v.InferOutput<typeof LogLine>;

export const Log = v.object({ lines: v.array(LogLine), more_lines: v.number(), matched: v.number() });
export type Log = v.InferOutput<typeof Log>;

export const Shown = v.object({
  /** How far to believe what follows. */
  caution: v.string(),
  record: PlacedView,
  public_key: v.string(),
  signature: v.string(),
  producer: v.string(),
  changed: v.array(v.string()),
  task: v.optional(TaskView),
  handover: v.object({
    id: v.string(),
    issue: v.optional(v.string()),
    milestone: v.optional(v.string()),
    created_at: v.optional(v.string()),
    /** Beside quotations, it lacks the sections that nobody wrote. */
    body: v.string(),
  }),
  quotes: v.optional(v.array(ShownQuote)),
  decisions: v.array(v.object({
    title: v.string(),
    text: v.string(),
    /** The text without the lines that the tool added. */
    words: v.string(),
    superseded_by: Replacement,
  })),
  questions: v.array(v.object({ text: v.string(), answer: v.optional(v.string()) })),
});
export type Shown = v.InferOutput<typeof Shown>;

export const RecordList = v.object({
  records: v.array(RecordView),
  lines: v.array(LineView),
  diagnostics: v.array(DiagnosticView),
});
export type RecordList = v.InferOutput<typeof RecordList>;

export const Match = v.object({
  kind: v.picklist(KINDS),
  /** A decision's title, a handover's Objective, or the question. A record that was not read has none. */
  title: v.optional(v.string()),
  /** The day of a decision. */
  date: v.optional(v.string()),
  /** The passage that was found, if no other member shows it, or else the reason or the answer. */
  excerpt: v.optional(v.string()),
  next_action: v.optional(v.string()),
  superseded_by: Replacement,
  /** How many further handovers match and read the same. */
  repeats: v.optional(v.number()),
  /** Absent for what this clone has not published. */
  record: v.optional(v.string()),
  /** A decision's or a question's place among those of its record, from 1. */
  entry: v.optional(v.number()),
  device: v.optional(v.string()),
  node: v.optional(v.string()),
  branch: v.optional(v.string()),
  at: v.optional(v.string()),
  trust: v.optional(v.picklist(TRUSTS)),
  whose: v.optional(v.picklist(WHOSE)),
  ...AmongPeople.entries,
  /** What has become of a handover's work. */
  end: End,
});
export type Match = v.InferOutput<typeof Match>;

export const Matches = v.object({
  caution: v.string(),
  matches: v.array(Match),
  total: v.number(),
  /** How many records' texts were not searched, because their signers are untrusted. */
  unread: v.number(),
});
export type Matches = v.InferOutput<typeof Matches>;
