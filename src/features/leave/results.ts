// The results of publishing a handover.
import * as v from "valibot";
import { GROUNDS } from "../../core/privacy/decide.ts";
import { RecordView } from "../../core/record/view.ts";
import { CodeCarried, CodeKept } from "../carry/results.ts";
import { Synced } from "../sync/results.ts";
import { Breach } from "../tasks/contract.ts";

export const Published = v.object({
  record: RecordView,
  written: v.boolean(),
  /** For a private record, the devices that can read it, this one first. */
  readers: v.optional(v.array(v.string())),
  private_because: v.optional(v.picklist(GROUNDS)),
  /** It is in clear although the work is private, so it holds only the words that were given. */
  words_only: v.optional(v.boolean()),
  /** The code that nobody took, and that this record ends. */
  backups: v.optional(v.array(CodeKept)),
  tip: v.string(),
  handover: v.string(),
  notices: v.array(v.string()),
  warnings: v.array(v.string()),
  next: v.array(v.string()),
  /** Present when the code was to go too. */
  code: v.optional(CodeCarried),
});
export type Published = v.InferOutput<typeof Published>;

export const Left = v.object({
  publish: Published,
  sync: Synced,
  unpushed_commits: v.number(),
  uncommitted_files: v.array(v.string()),
  /** Where those commits would be pushed. */
  code_remote: v.optional(v.string()),
  /** Whether the carried code reached the remote, when there is any. */
  code_sent: v.optional(v.boolean()),
  /** The record itself was kept from the remote. The sync's diagnostics say why. */
  kept_back: v.optional(v.boolean()),
  /** What else stayed in this checkout, a sentence each. */
  stayed: v.array(v.string()),
});
export type Left = v.InferOutput<typeof Left>;

/** Without `publish`, the task's contract was not met and nothing was written. */
export const Done = v.object({
  done: v.boolean(),
  task: v.optional(v.string()),
  unmet: v.array(Breach),
  publish: v.optional(Published),
  sync: v.optional(Synced),
  kept_back: v.optional(v.boolean()),
});
export type Done = v.InferOutput<typeof Done>;
