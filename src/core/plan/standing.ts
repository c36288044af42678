// The checks on a record itself: who signed it, where it stands in its line, and how old it is.
import { nameHeads } from "../lineage/lines.ts";
import type { Standpoint } from "../lineage/offers.ts";
import type { ContinuityRecord } from "../record/format.ts";
import type { RecordSummary } from "../record/summary.ts";
import { oneLine, short } from "../text.ts";
import { describeAge, minutesSince } from "../time.ts";
import { trustOf } from "../trust.ts";
import { resumeCommand } from "./choice.ts";
import { type Finding, warning } from "./plan.ts";

const ACTIVE_MINUTES = 60;

export function signerFindings({ trust }: Standpoint, { id, key }: RecordSummary): Finding[] {
  const verdict = trustOf(trust, key);
  if (verdict === "undeclared") {
    const remedy = "Run majordomus continuity trust add on each device to make one.";
    return [
      warning("origin_undeclared", `There is no trust list, so anyone who can push could have written it. ${remedy}`),
    ];
  }
  if (verdict !== "untrusted") return [];
  const refusal = { code: "origin_untrusted", effect: "refused" } as const;
  if (trust.retired.has(key)) return [{ ...refusal, message: `Its signer's key ${key} has been retired.` }];
  const check = "If it was enrolled lately, git fetch brings that. "
    + "Else compare it with majordomus continuity device on that machine before you add it.";
  return [{
    ...refusal,
    message: `The trust list lacks its signer's key ${key}. ${check}`,
    actions: [`majordomus continuity trust add --record ${id}`],
  }];
}

/** Naming a record is how a person settles a divergence, so then none blocks. */
export function lineageFindings(standpoint: Standpoint, record: RecordSummary, isNamed: boolean): Finding[] {
  const { graph, lines, position } = standpoint;
  const { live } = lines.byId.get(record.line)!;
  const relation = position && graph.relation(record, position);
  const { later, rivals } = graph.sortAround(record.id, live);
  const found: Finding[] = [];
  const fork = (code: string, message: string, blocks: boolean): void => {
    const actions = [record, ...rivals.slice(0, 9)].map(({ id }) => resumeCommand(id));
    found.push(blocks ? { code, message, effect: "conflict", actions } : warning(code, message));
  };
  if (rivals.length > 0) {
    const outcome = isNamed ? "Resuming passes over the others." : "Name the one to go on with.";
    fork("line_diverged", `Its line has other heads: ${nameHeads(rivals)}. ${outcome}`, !isNamed);
  }
  if (relation === "diverged") {
    // With no rival left, someone has already passed over this checkout's side.
    const message = `It does not continue ${short(position!.record)}, where this checkout stands.`;
    fork("would_diverge", message, !isNamed && rivals.length > 0);
  }
  if (relation === "equal" || relation === "older") {
    found.push(warning("already_resumed", "This checkout already stands on this record or on a later one."));
  } else if (later.length > 0) found.push(warning("record_continued", `The work went on in ${nameHeads(later)}.`));
  const fault = graph.fault(record);
  return fault ? [...found, warning("lineage_incomplete", fault.message)] : found;
}

export function ageFindings(record: ContinuityRecord, isOwn: boolean, now: Date, staleMinutes: number): Finding[] {
  const found: Finding[] = [];
  const published = minutesSince(record.published_at, now);
  if (!isOwn && record.episode === "open" && published !== undefined && published < ACTIVE_MINUTES) {
    const cause = `${oneLine(record.device.label)} published this from an open episode, ${describeAge(published)}.`;
    found.push(warning("origin_may_be_active", `${cause} Work may still be going on there.`));
  }
  const written = minutesSince(record.handover.created_at, now);
  if (written !== undefined && written >= staleMinutes) {
    found.push(warning("record_stale", `The handover was written ${describeAge(written)}. Read it as history.`));
  }
  return found;
}
