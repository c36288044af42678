// The results of carrying code and of taking it.
import * as v from "valibot";
import { Advice } from "../../core/advice.ts";

export const CodeCarried = v.object({
  /** Uncommitted files, and unpushed commits. With none of either there is no payload. */
  files: v.number(),
  commits: v.number(),
  /** The changed paths that did not go, or not whole. For a rebase, its branch. */
  stayed: v.array(
    v.object({ path: v.string(), why: v.picklist(["excluded", "repository", "unmerged", "rebase", "lfs"]) }),
  ),
});
export type CodeCarried = v.InferOutput<typeof CodeCarried>;

/** Code that was saved in a ref of this clone before the remote's copy was removed. */
export const CodeKept = v.object({
  record: v.string(),
  device: v.string(),
  files: v.number(),
  commits: v.number(),
  ref: v.string(),
});
export type CodeKept = v.InferOutput<typeof CodeKept>;

export const CodeTaken = v.object({
  outcome: v.picklist(["taken", "already_here", "no_code", "refused"]),
  record: v.optional(v.string()),
  device: v.optional(v.string()),
  branch: v.optional(v.string()),
  head: v.optional(v.string()),
  files: v.optional(v.number()),
  commits: v.optional(v.number()),
  /** The refs that keep the edits which were replaced. */
  backups: v.optional(v.array(v.string())),
  /** This checkout's own changes, which the code did not touch. */
  kept: v.optional(v.array(v.string())),
  /** The files that were saved here during the take, and stay as they were saved. `ref` has the code that arrived. */
  saved_meanwhile: v.optional(v.object({ files: v.array(v.string()), ref: v.string() })),
  refusal: v.optional(v.object({
    code: v.string(),
    message: v.string(),
    files: v.array(v.string()),
    advice: v.array(Advice),
    actions: v.array(v.string()),
  })),
});
export type CodeTaken = v.InferOutput<typeof CodeTaken>;
export type TakeRefusal = NonNullable<CodeTaken["refusal"]>;
