// What results say of the local store, and of the place of a checkout in it.
import * as v from "valibot";
import { STORE_STATES } from "../lineage/exchange.ts";
import { DeviceView, DiagnosticView, RecordView } from "../record/view.ts";

const maybe = v.optional(v.string());
export const RecordId = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));

export const Position = v.looseObject({
  line: RecordId,
  record: RecordId,
  via: v.picklist(["published", "resumed"]),
  at: v.string(),
});
export type Position = v.InferOutput<typeof Position>;

export const LastSync = v.looseObject({ remote: v.string(), at: v.string(), outcome: v.string(), detail: maybe });

export const StoreView = v.object({
  reference: v.string(),
  tip: v.optional(v.string()),
  remote: v.optional(v.string()),
  remote_tip: v.optional(v.string()),
  sync: v.picklist(STORE_STATES),
  records: v.number(),
  refused: v.number(),
});
export type StoreView = v.InferOutput<typeof StoreView>;

export const LineView = v.object({
  id: v.string(),
  state: v.picklist(["linear", "diverged"]),
  records: v.number(),
  heads: v.array(RecordView),
});
export type LineView = v.InferOutput<typeof LineView>;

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

export const RecordList = v.object({
  records: v.array(RecordView),
  lines: v.array(LineView),
  diagnostics: v.array(DiagnosticView),
});
export type RecordList = v.InferOutput<typeof RecordList>;

/** The newest waiting work that is private, and that this device cannot read. */
export const Locked = v.object({ record: RecordId, device: v.string(), branch: maybe, readers: v.number() });
export type Locked = v.InferOutput<typeof Locked>;

/** As a rule its branch is encrypted too, and then it may be any. */
export const mayBeOn = (locked: Locked, branch: string | undefined): boolean => (locked.branch ?? branch) === branch;

/** A record in clear that no remote holds, and that no sync sends until a person says so. */
export const HeldBack = v.object({
  record: RecordId,
  branch: maybe,
  has_code: v.optional(v.boolean()),
  /** The clone is private, or the repository requires that, or the record is not for the remote's present URL. */
  why: v.picklist(["private", "required", "other_url"]),
  /** The remote that it was left for, when that is not this clone's own. */
  remote: maybe,
});
export type HeldBack = v.InferOutput<typeof HeldBack>;
