// How a briefing opens: what the work is, what to do next, whether its code is here, and how far to trust all that.
import { choiceRows } from "../standing/rows.ts";
import { clip, count, firstOf } from "../text.ts";
import type { Block } from "./budget.ts";
import { nextActionIn, objectiveIn } from "./derived.ts";
import { type BriefingFacts, isOvertaken, type Quotable } from "./facts.ts";
import * as say from "./phrases.ts";

/** The handover, unless its words are withheld or newer ones wait. */
export function quotedHandover({ handover, travel }: BriefingFacts): Quotable | undefined {
  return handover?.record.withheld || isOvertaken(travel) ? undefined : handover?.record;
}

/** The one Objective of the briefing. Empty when there is none. */
export function objectiveOf(facts: BriefingFacts): string {
  const record = quotedHandover(facts);
  return record ? objectiveIn(record.body) : "";
}

function whatNext(facts: BriefingFacts, command: string): string[] {
  const record = facts.handover?.record;
  if (!record) return ["There is no handover for this branch."];
  if (record.withheld) {
    return [`The handover's text is withheld, and must not be acted on: ${say.brief(record.withheld, 400)}.`];
  }
  if (isOvertaken(facts.travel)) return ["The handover here is out of date, so its Next Action is withheld."];
  if (facts.isDone) return ["This work is done, so there is no Next Action."];
  if (record.history) return say.describeHistory(record.history, command);
  const next = nextActionIn(record.body);
  return next
    ? say.passage("Next Action:", next)
    : ["No current Next Action is recorded. Ask the user what to do next."];
}

const CODE_BY_LABEL: Record<Quotable["divergence"], string> = {
  exact: "Its code is here.",
  advanced: "Its code is here, with later commits.",
  diverged: "Its commit is not in this branch's history, so it may describe other code.",
  different_context: "It was written on another branch, so it may describe other code.",
  unknown: "This clone is too shallow to tell whether its code is here.",
};

function aboutCode({ edits }: BriefingFacts, { divergence, device }: Quotable, full: boolean): string[] {
  if (!edits) return [CODE_BY_LABEL[divergence]];
  const lost = `ncommitted edits to ${count(edits.total, "file")}`;
  const fate = device === undefined ? "are no longer in this checkout" : "stayed on that device";
  const isHere = divergence === "exact" || divergence === "advanced";
  const lead = isHere ? `Its commit is here, but u${lost}` : `${CODE_BY_LABEL[divergence]} U${lost}`;
  const named = edits.files.slice(0, full ? undefined : 12).map((path) => say.brief(path, 120));
  return [`${lead} ${fate}:`, `> ${firstOf(named, named.length, edits.total).join(", ")}`];
}

function labels({ handover, handoverTaskOutcome: outcome, isDone }: BriefingFacts): string[] {
  if (!handover) return [];
  return [
    `${say.introduce("Handover", handover.record)}.`,
    handover.record.clock,
    outcome && !isDone && `Its task has since ended as ${say.brief(outcome, 20)}.`,
  ].filter((line): line is string => Boolean(line));
}

export function openingBlocks(facts: BriefingFacts, { command, full, opening }: say.Depth): Block[] {
  const record = facts.isDone ? undefined : quotedHandover(facts);
  const objective = objectiveOf(facts);
  const code = choiceRows(facts.standing?.choices ?? []);
  const elsewhere = [...opening?.lines ?? [], ...say.describeOvertaking(facts.travel, command, opening)];
  return [
    {
      name: "the Objective",
      lines: say.passage("Objective:", full ? clip(objective, 4000) : say.brief(objective, 400)),
      keep: 2,
    },
    { name: "the work that waits", lines: elsewhere, vital: true },
    { name: "the Next Action", lines: whatNext(facts, command), vital: true },
    { name: "where the code is", lines: record ? aboutCode(facts, record, full) : [], keep: 2 },
    { name: "waiting code", lines: code, keep: 1 },
    { name: "the handover's labels", lines: labels(facts), vital: true },
  ];
}
