// arrival.json: how far the latest fetch and automatic resume has come. The background writes it, and hooks read it.
import * as v from "valibot";
import { Arrival } from "../../core/plan/auto-resume.ts";
import type { Workspace } from "../workspace.ts";

const ARRIVAL = "arrival.json";

const ArrivalProgress = v.object({
  /** Counts the attempts, so that a hook can tell the one that it asked for from an earlier one without a clock. */
  round: v.number(),
  stage: v.picklist(["fetching", "listed", "fetched", "done"]),
  /** The record that any round last resumed. */
  last_resumed: v.optional(v.string()),
  arrival: v.optional(Arrival, {}),
});
export type ArrivalProgress = v.InferOutput<typeof ArrivalProgress>;

/** A damaged file counts as none: the next round writes it anew. */
export function readProgress({ checkoutState }: Workspace): ArrivalProgress {
  try {
    return v.parse(ArrivalProgress, JSON.parse(checkoutState.read(ARRIVAL) ?? ""));
  } catch {
    return { round: 0, stage: "done", arrival: {} };
  }
}

/** The caller holds the `auto-sync` lock. */
export function writeProgress({ checkoutState }: Workspace, progress: ArrivalProgress): void {
  checkoutState.replace(ARRIVAL, `${JSON.stringify(progress)}\n`);
}
