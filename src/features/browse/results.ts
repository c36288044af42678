// The results of `log`, `show` and `records`.
import * as v from "valibot";
import { FRESHNESS } from "../../core/briefing/facts.ts";
import { LineView } from "../../core/lineage/views.ts";
import { DiagnosticView, RecordView, TaskView } from "../../core/record/view.ts";

export const PlacedView = v.object({
  ...RecordView.entries,
  freshness: v.picklist(FRESHNESS),
  /** Absent on a record that has been continued. */
  end: v.optional(v.picklist(["head", "completed", "passed_over"])),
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

export const LogLine = v.object({
  id: v.string(),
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
    body: v.string(),
  }),
  decisions: v.array(v.object({ title: v.string(), text: v.string() })),
});
export type Shown = v.InferOutput<typeof Shown>;

export const RecordList = v.object({
  records: v.array(RecordView),
  lines: v.array(LineView),
  diagnostics: v.array(DiagnosticView),
});
export type RecordList = v.InferOutput<typeof RecordList>;
