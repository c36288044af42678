// Which record a plan is about, and the plans that are about none.
import { nameHeads } from "../lineage/lines.ts";
import { type Diagnostic, notAdmitted } from "../record/diagnostic.ts";
import type { RecordSummary } from "../record/summary.ts";
import type { RecordView } from "../record/view.ts";
import { count, short } from "../text.ts";
import { advising, type PlanItem, type ResumePlan } from "./plan.ts";

const LISTED_ACTIONS = 10;

export function nothingToResume(...blockers: PlanItem[]): ResumePlan {
  return { status: "nothing_to_resume", blockers, warnings: [], ...advising([]), restores: [], recomputes: [] };
}

export function refusedRecord(refusal: Diagnostic): ResumePlan {
  return nothingToResume({ code: refusal.code, message: notAdmitted(refusal) });
}

export function unknownRecord(): ResumePlan {
  const message = "This store holds no record with that id. Sync, then see majordomus continuity records.";
  return { ...nothingToResume({ code: "record_unknown", message }), ...advising([{ do: "sync" }]) };
}

/** The plan when several records could be meant. `areOffers` is false when an id's prefix matched them. */
export function severalRecords(
  records: RecordSummary[],
  view: (record: RecordSummary) => RecordView,
  areOffers: boolean,
): ResumePlan {
  const candidates = records.map(view);
  const [{ line }] = records;
  const isFork = areOffers && candidates.every((record) => record.line === line && record.trust !== "untrusted");
  const several = `${count(records.length, "record")} ${areOffers ? "are on offer" : "have an id that starts so"}`;
  const blocker = isFork
    ? { code: "line_diverged", message: `Line ${short(line)} has the heads ${nameHeads(records)}. Name one to go on.` }
    : { code: "several_resumable", message: `${several}. Name one with --record.` };
  return {
    ...nothingToResume(blocker),
    status: isFork ? "conflict" : "choose_record",
    candidates,
    ...advising(records.slice(0, LISTED_ACTIONS).map(({ id }) => ({ do: "resume", record: id }))),
  };
}
