// A letter as a record, for a host that takes nothing but the store.
import { h32 } from "../crypto/digest.ts";
import { type ContinuityRecord, SCHEMA } from "../record/format.ts";
import { timestamp } from "../time.ts";
import { VERSION } from "../version.ts";
import { coverFor } from "./body.ts";

/** It does not give its signer's label. Its task is completed, so that another reader of the format offers it to nobody. */
export async function letterRecord(
  { repository, node, now }: { repository: string; node: string; now: Date },
  readers: number,
  armoured: string,
): Promise<ContinuityRecord> {
  const body = coverFor(readers, armoured, { scope: "letter" });
  return {
    schema: SCHEMA,
    repository,
    device: { node, label: node.slice(0, 8) },
    episode: "none",
    published_at: timestamp(now),
    producer: VERSION,
    source: { working_tree: "clean", changed_total: 0 },
    task: { id: "letter", title: "Letter", outcome: "completed" },
    handover: { id: await h32(body), body },
  };
}
