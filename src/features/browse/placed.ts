// A record's place among the others: whose it is, and what has become of it.
import { ageOf } from "../../core/briefing/facts.ts";
import { deviceName } from "../../core/device-name.ts";
import { headsOf } from "../../core/lineage/lines.ts";
import { answerTo, type HandedAnswer } from "../../core/people/handed.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { whoseOf } from "../../core/standing/work.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import type { AmongPeople, PlacedView } from "./results.ts";

export function endOf({ lines, merged }: Snapshot, record: RecordSummary): PlacedView["end"] {
  const line = lines.byId.get(record.line)!;
  if (line.passedOver.includes(record)) return "passed_over";
  if (line.handedOn.includes(record)) return "handed_on";
  if (!headsOf(line).includes(record)) return undefined;
  if (record.completed) return "completed";
  return merged?.has(record.id) ? "merged" : "head";
}

function answerOf({ lines, trust }: Snapshot, record: RecordSummary): HandedAnswer | undefined {
  const { given, handed } = lines.byId.get(record.line)!;
  const open = handed.includes(record) ? "waiting" : given.find((one) => one.record === record)?.answer;
  const sent = answerTo(trust, record);
  return open ?? (sent === "waiting" ? undefined : sent);
}

export function amongPeople(snapshot: Snapshot, record: RecordSummary): AmongPeople {
  const { person, handed, trust } = snapshot.view(record);
  // Anyone who can push can address a record to this person.
  if (trust === "untrusted") return { person: undefined, handed: undefined };
  const theirs = snapshot.offers.theirs.includes(record) || undefined;
  return { person, handed, answer: handed && answerOf(snapshot, record), theirs };
}

export function placedView(snapshot: Snapshot, record: RecordSummary, now: Date, policy: Policy): PlacedView {
  return {
    ...snapshot.view(record),
    ...amongPeople(snapshot, record),
    freshness: ageOf(record.publishedAt, now, policy).freshness,
    whose: whoseOf(snapshot.trust, record.key),
    end: endOf(snapshot, record),
    here: snapshot.position?.record === record.id,
  };
}

/** `typed` is a device's label or name, or that of the `person` whose it is, or six or more digits of its node. */
export function isDevice(
  { label, node }: Pick<RecordSummary, "label" | "node">,
  typed: string,
  person?: string,
): boolean {
  const device = typed.trim().toLowerCase();
  return [label, deviceName(label), person].some((name) => name?.toLowerCase() === device)
    || device.length >= 6 && node.startsWith(device);
}
