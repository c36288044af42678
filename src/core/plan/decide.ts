// The verdict on one record: a pure function of what was gathered. It recommends commands and runs none.
import type { Standpoint } from "../lineage/offers.ts";
import { readSections } from "../local/sections.ts";
import type { StoredRecord, TaskRef } from "../record/format.ts";
import { summarise } from "../record/summary.ts";
import { viewOf } from "../record/view.ts";
import { oneLine, shellWord } from "../text.ts";
import { resumeCommand } from "./choice.ts";
import { type Finding, type PlanItem, RECOMPUTES, RESTORES, type ResumePlan, VERDICTS, warning } from "./plan.ts";
import { checkSource, type SourceFacts, sourceFindings } from "./source.ts";
import { ageFindings, lineageFindings, signerFindings } from "./standing.ts";

export interface PlanFacts {
  /** Admitted again from its bytes. */
  stored: StoredRecord;
  standpoint: Standpoint;
  source: SourceFacts;
  isNamed: boolean;
  acceptsSource: boolean;
  hasActiveTask: boolean;
  staleMinutes: number;
  now: Date;
}

const blocks = ({ effect }: Finding): boolean => effect !== "ready_with_warnings";
const item = ({ code, message }: Finding): PlanItem => ({ code, message });

function startCommand({ title, scope, profile }: TaskRef): string {
  const flags = [scope && `--scope=${shellWord(scope.join(","))}`, profile && `--profile=${shellWord(profile)}`];
  const name = oneLine(title);
  const words = name.startsWith("-") ? [...flags, "--", shellWord(name)] : [shellWord(name), ...flags];
  return ["majordomus start", ...words].filter(Boolean).join(" ");
}

function actionsFor(findings: Finding[], { stored, source, acceptsSource, hasActiveTask }: PlanFacts): string[] {
  const { id, record: { task } } = stored;
  const actions = findings.flatMap((finding) => finding.actions ?? []);
  const resume = resumeCommand(id);
  const sourceBlocker = findings.find((finding) =>
    blocks(finding) && !/^(line_diverged|would_diverge)$/.test(finding.code)
  );
  const isStuck = sourceBlocker && (source.integrated || !sourceBlocker.actions?.length);
  if (isStuck) actions.push(`${resume} --accept-source`, `majordomus continuity dismiss ${id}`);
  else actions.push(acceptsSource ? `${resume} --accept-source` : resume);
  if (task?.title.trim() && task.outcome !== "completed" && !hasActiveTask) actions.push(startCommand(task));
  return [...new Set(actions)];
}

export function decidePlan(facts: PlanFacts): ResumePlan {
  const { stored, standpoint, source, isNamed, acceptsSource, staleMinutes, now } = facts;
  const { record } = stored;
  const summary = summarise(stored);
  const view = viewOf(summary, standpoint.trust, now);
  const lineage = standpoint.position && standpoint.graph.relation(summary, standpoint.position);
  const signer = signerFindings(standpoint, summary);
  if (signer.some(blocks)) {
    // Nothing more that an untrusted record says is repeated, not even as advice.
    const actions = [...signer[0].actions ?? [], `majordomus continuity dismiss ${stored.id}`];
    const refusal = { blockers: signer.map(item), warnings: [], actions, restores: [], recomputes: [] };
    return { status: "refused", record: view, lineage, ...refusal };
  }
  const findings = [
    ...signer,
    ...lineageFindings(standpoint, summary, isNamed),
    ...ageFindings(record, view.this_device, now, staleMinutes),
    ...sourceFindings(record.source, source).map((found) => acceptsSource ? warning(found.code, found.message) : found),
  ];
  return {
    status: VERDICTS.find((verdict) => findings.some(({ effect }) => effect === verdict)) ?? "ready",
    record: view,
    lineage,
    source: checkSource(record.source, source),
    task: record.task,
    milestone: record.handover.milestone,
    ...readSections(record.handover.body),
    decisions: record.decisions?.map(({ title }) => title),
    blockers: findings.filter(blocks).map(item),
    warnings: findings.filter((finding) => !blocks(finding)).map(item),
    actions: actionsFor(findings, facts),
    restores: [...RESTORES],
    recomputes: [...RECOMPUTES],
  };
}
