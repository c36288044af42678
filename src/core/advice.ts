// What a person can do next, as values. core/wording/advice.ts turns each into a command that works when pasted.
import * as v from "valibot";

const maybe = v.optional(v.string());
const sometimes = v.optional(v.boolean());

export const Advice = v.variant("do", [
  v.object({ do: v.literal("resume"), record: v.string(), accept_source: sometimes }),
  v.object({ do: v.literal("dismiss"), record: v.string() }),
  v.object({ do: v.literal("trust"), record: v.string() }),
  v.object({ do: v.literal("sync"), remote: maybe }),
  v.object({ do: v.literal("start"), title: v.string(), scope: v.optional(v.array(v.string())), profile: maybe }),
  /** `branch` is given when the remote's fetch settings leave that branch out. */
  v.object({ do: v.literal("fetch"), remote: maybe, branch: maybe, unshallow: sometimes }),
  v.object({ do: v.literal("pull") }),
  v.object({ do: v.literal("merge"), commit: v.string() }),
  v.object({ do: v.literal("switch"), branch: v.string(), create_at: maybe }),
  v.object({ do: v.literal("take"), record: maybe, remote: maybe }),
  /** With `paths`, those files though they are ignored. */
  v.object({ do: v.literal("stash"), paths: v.optional(v.array(v.string())) }),
  /** Makes a branch at HEAD, or gives the branch `rename` that name. */
  v.object({ do: v.literal("branch"), name: v.string(), rename: maybe }),
  v.object({ do: v.literal("join"), branch: v.string() }),
  v.object({ do: v.literal("cd"), folder: v.string() }),
]);
export type Advice = v.InferOutput<typeof Advice>;
