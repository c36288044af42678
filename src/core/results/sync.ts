// The results of exchanging records with a remote or through a file.
import * as v from "valibot";
import { LINE_RELATIONS } from "../lineage/exchange.ts";
import { DiagnosticView, RecordView } from "../record/view.ts";
import { StoreView } from "./store.ts";

export const Synced = v.object({
  remote: v.optional(v.string()),
  action: v.picklist(["none", "fetched", "published", "exchanged", "no_remote", "unreachable", "rejected"]),
  detail: v.optional(v.string()),
  fetched: v.number(),
  published: v.number(),
  lines: v.array(v.object({ line: v.string(), relation: v.picklist(LINE_RELATIONS), heads: v.array(v.string()) })),
  store: StoreView,
  resumable: v.array(RecordView),
  diagnostics: v.array(DiagnosticView),
});
export type Synced = v.InferOutput<typeof Synced>;

export const hasFailed = ({ action }: Synced): boolean => action === "unreachable" || action === "rejected";

export const Imported = v.object({
  imported: v.number(),
  refused: v.number(),
  resumable: v.array(RecordView),
  diagnostics: v.array(DiagnosticView),
});
export type Imported = v.InferOutput<typeof Imported>;
