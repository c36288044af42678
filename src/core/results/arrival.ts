// What came of the fetch and the automatic resume at a session's start.
import * as v from "valibot";
import { Advice } from "../advice.ts";

const maybe = v.optional(v.string());

/** Work that waits, and was not resumed. */
export const Held = v.object({
  record: v.string(),
  why: v.picklist(["source", "several", "own_handover", "unvouched", "untrusted"]),
  /** Left out for an untrusted signer, as is all else that its record says. */
  device: maybe,
  branch: maybe,
  published_at: maybe,
  objective: maybe,
  blocker: maybe,
  /** The steps that unblock it, in order. The last one resumes. */
  advice: v.array(Advice),
});
export type Held = v.InferOutput<typeof Held>;

export const Arrival = v.object({
  /** The record that was resumed. */
  resumed: maybe,
  held: v.optional(Held),
  /** The remote, when it could not be reached. */
  unreachable: maybe,
  /** Why the attempt broke off. */
  failure: maybe,
});
export type Arrival = v.InferOutput<typeof Arrival>;
