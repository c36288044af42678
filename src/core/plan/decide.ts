// Decides the plan for a resume, as a pure function of what was gathered: the verdict on one record, or the plan when
// there is none or several. It recommends commands and runs none.
import type { Advice } from "../advice.ts";
import { commitOfHandover, type DecodedRecord } from "../codec/content.ts";
import { readSections } from "../handover/sections.ts";
import { nameHeads } from "../lineage/lines.ts";
import type { Standpoint } from "../lineage/offers.ts";
import { type Diagnostic, notAdmitted } from "../record/diagnostic.ts";
import { type RecordSummary, summarise } from "../record/summary.ts";
import { type RecordView, viewOf } from "../record/view.ts";
import { count, short } from "../text.ts";
import { QUOTED_TEXT } from "../trust.ts";
import {
  advising,
  type Concern,
  type PlanItem,
  RECOMPUTES,
  RESTORES,
  type ResumePlan,
  VERDICTS,
  warning,
} from "./plan.ts";
import { ageConcerns, lineageConcerns, signerConcerns } from "./record-checks.ts";
import { checkSource, sourceConcerns, type SourceFacts, withCode } from "./source.ts";

interface PlanFacts {
  /** Admitted again from its bytes. */
  stored: DecodedRecord;
  standpoint: Standpoint;
  source: SourceFacts;
  /** The remote whose default branch may hold a trust list that this clone has not fetched. */
  newerListOn?: string;
  /** The step that takes the code which waits with this record, if any does. */
  take?: Advice;
  isNamed: boolean;
  acceptsSource: boolean;
  hasActiveTask: boolean;
  staleMinutes: number;
  now: Date;
}

const blocks = ({ effect }: Concern): boolean => effect !== "ready_with_warnings";
const item = ({ code, message }: Concern): PlanItem => ({ code, message });

function adviceFor(concerns: Concern[], { stored, source, acceptsSource, hasActiveTask, take }: PlanFacts): Advice[] {
  const { id: record, record: { task } } = stored;
  const advice = concerns.flatMap((concern) => concern.advice ?? []);
  const sourceBlocker = concerns.find((concern) =>
    blocks(concern) && !/^(line_diverged|would_diverge)$/.test(concern.code)
  );
  const isStuck = sourceBlocker && (source.integrated || !sourceBlocker.advice?.length);
  // Taking the code resumes too.
  if (!take || !sourceBlocker || isStuck) {
    advice.push({ do: "resume", record, accept_source: isStuck || acceptsSource || undefined });
  }
  if (isStuck) advice.push({ do: "dismiss", record });
  if (task?.title.trim() && task.outcome !== "completed" && !hasActiveTask) {
    advice.push({ do: "start", title: task.title, scope: task.scope, profile: task.profile });
  }
  return advice;
}

export function decidePlan(facts: PlanFacts): ResumePlan {
  const { stored, standpoint, source, isNamed, acceptsSource, staleMinutes, now } = facts;
  const { record } = stored;
  const summary = { ...summarise(stored), readers: standpoint.graph.records.get(stored.id)?.readers };
  const view = viewOf(summary, standpoint.trust, now);
  const lineage = standpoint.position && standpoint.graph.relation(summary, standpoint.position);
  const signer = signerConcerns(standpoint, summary, facts.newerListOn);
  if (signer.some(blocks)) {
    // Nothing more that an untrusted record says is repeated, not even as advice.
    const [{ advice: cure = [] }] = signer;
    const awaitsFetch = facts.newerListOn !== undefined && cure.length > 0;
    const advice: Advice[] = awaitsFetch ? cure : [...cure, { do: "dismiss", record: stored.id }];
    const refusal = { blockers: signer.map(item), warnings: [], ...advising(advice), restores: [], recomputes: [] };
    return { status: "refused", record: view, lineage, ...refusal };
  }
  const concerns = [
    ...signer,
    ...lineageConcerns(standpoint, summary, isNamed),
    ...ageConcerns(record, view.this_device, now, staleMinutes),
    ...withCode(sourceConcerns(record.source, source), facts.take).map((found) =>
      acceptsSource ? warning(found.code, found.message) : found
    ),
  ];
  return {
    status: VERDICTS.find((verdict) => concerns.some(({ effect }) => effect === verdict)) ?? "ready",
    record: view,
    lineage,
    source: checkSource(record.source, source),
    task: record.task,
    milestone: record.handover.milestone,
    caution: QUOTED_TEXT,
    ...readSections(record.handover.body),
    written_on: record.handover.head === record.source.head ? undefined : commitOfHandover(record),
    decisions: record.decisions.length + record.questions.length > 0
      ? record.decisions.map(({ title }) => title)
      : undefined,
    decisions_left_out: record.decisionsLeftOut || undefined,
    blockers: concerns.filter(blocks).map(item),
    warnings: concerns.filter((concern) => !blocks(concern)).map(item),
    ...advising(adviceFor(concerns, facts)),
    restores: [...RESTORES],
    recomputes: [...RECOMPUTES],
  };
}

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
