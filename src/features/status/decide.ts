// Decides what `status` says of the handover, and which command comes next.
import { commandFor } from "../../core/advice.ts";
import { type BriefingFacts, isOvertaken } from "../../core/briefing/facts.ts";
import { readSections } from "../../core/handover/sections.ts";
import { short } from "../../core/text.ts";
import type { Status } from "./results.ts";

export function handoverStatus({ handover, travel, isDone }: BriefingFacts): Status["handover"] {
  if (!handover) return null;
  const { withheld, history, body, device, derived, trust, age_minutes } = handover.record;
  const { objective, next_action } = readSections(body);
  const origin = { device, derived: derived || undefined, trust, age_minutes };
  if (withheld) return { state: "withheld", ...origin };
  if (isOvertaken(travel)) return { state: travel.movedOn ? "moved_on" : "done", objective, ...origin };
  if (isDone || history) return { state: isDone ? "done" : "stale", objective, ...origin };
  return { state: "current", objective, next_action, ...origin };
}

/** Work that waits on this branch comes first, since publishing before taking it up would fork the line. */
export function nextCommand(status: Omit<Status, "next">): string[] {
  const { branch, handover, waiting: [first], unsent } = status;
  if (status.rebasing) return ["git status"];
  if (first && first.branch === branch || handover?.state === "moved_on") return ["majordomus arrive"];
  if (unsent.handover) return ["majordomus leave"];
  if (unsent.records > 0) return ["majordomus sync"];
  if (handover?.state === "current") return ["majordomus leave"];
  if (first) return [commandFor({ do: "resume", record: short(first.id) }, "arrive")];
  return status.synced_minutes_ago === undefined ? ["majordomus arrive"] : [];
}
