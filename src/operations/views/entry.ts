// A record with its place among the others, as the log and `show` give it.
import * as v from "valibot";
import { ageOf, FRESHNESS } from "../../core/briefing/freshness.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { RecordView } from "../../core/record/view.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import type { Standing } from "../continuity/standing.ts";

export const PlacedView = v.object({
  ...RecordView.entries,
  freshness: v.picklist(FRESHNESS),
  /** Absent on a record that has been continued. */
  end: v.optional(v.picklist(["head", "completed", "passed_over"])),
  /** This checkout stands on it. */
  here: v.boolean(),
});
export type PlacedView = v.InferOutput<typeof PlacedView>;

function endOf({ lines }: Standing, record: RecordSummary): PlacedView["end"] {
  const { live, untrusted, passedOver } = lines.byId.get(record.line)!;
  if (passedOver.includes(record)) return "passed_over";
  if (!live.includes(record) && !untrusted.includes(record)) return undefined;
  return record.completed ? "completed" : "head";
}

export function placedView(standing: Standing, record: RecordSummary, now: Date, policy: Policy): PlacedView {
  return {
    ...standing.view(record),
    freshness: ageOf(record.publishedAt, now, policy).freshness,
    end: endOf(standing, record),
    here: standing.position?.record === record.id,
  };
}
