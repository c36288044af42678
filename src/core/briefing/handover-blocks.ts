// What a briefing says of the handover: how far to trust it, its words, and the carried code that nobody has taken.
import { describeAmount } from "../carry/limits.ts";
import {
  FRONT_MATTER,
  type FurtherSection,
  furtherSections,
  isCaution,
  LEFT_OUT,
  readSections,
} from "../handover/sections.ts";
import { clip, count, firstOf, short } from "../text.ts";
import type { Block } from "./budget.ts";
import { observationsIn } from "./derived.ts";
import { type BriefingFacts, isOvertaken, type Quotable, type WaitingCode } from "./facts.ts";
import * as say from "./phrases.ts";

/** The handover, when its Next Action and its state may still be acted on. */
function current({ handover, travel, isDone }: BriefingFacts): Quotable | undefined {
  const record = handover?.record;
  return record && !isDone && !record.withheld && !record.history && !isOvertaken(travel) ? record : undefined;
}

function howFarToTrust(facts: BriefingFacts, command: string): string[] {
  const record = facts.handover?.record;
  if (!record) return ["There is no handover for this branch."];
  const opening = say.introduce("Handover", record);
  if (record.withheld) {
    return [opening, `Its text is withheld, and must not be acted on: ${say.brief(record.withheld, 400)}.`];
  }
  if (isOvertaken(facts.travel)) return [opening, "That record continues this one, whose Next Action is withheld."];
  if (facts.isDone) return [opening, "This work is done, so there is no Next Action."];
  if (record.history) return [opening, say.describeHistory(record.history, command)];
  const { commitsSince: commits, handoverTaskOutcome: outcome } = facts;
  const made = commits.length > 0 ? count(commits.length, "commit has", "commits have") : "Commits have";
  return [
    opening,
    record.clock,
    record.divergence === "advanced" && `${made} been made since it was written, so part of it may be done.`,
    record.divergence === "diverged" && "Its commit is not in this branch's history, so it may describe other code.",
    outcome && `Its task has since ended as ${say.brief(outcome, 20)}.`,
  ].filter((line): line is string => Boolean(line));
}

function editsLeftBehind({ edits }: BriefingFacts, full: boolean): string[] {
  if (!edits) return [];
  const named = edits.files.slice(0, full ? undefined : 12).map((path) => say.brief(path, 120));
  const lead = `Uncommitted edits to ${count(edits.total, "file")} stayed on that device, and did not come with it:`;
  return [lead, `> ${firstOf(named, named.length, edits.total).join(", ")}`];
}

/** The commits made after the last derived record, which lists those before it. */
function laterCommits({ commitsSince, handover }: BriefingFacts, full: boolean): string[] {
  const derived = [handover?.record, handover?.since].flatMap((note) => note?.derived ? observationsIn(note.body) : []);
  const listed = commitsSince.findIndex((commit) => derived.some((text) => text.includes(commit.split(" ")[0])));
  const later = commitsSince.slice(0, listed < 0 ? undefined : listed).map((text) => say.brief(text, 120));
  return say.passage("Committed since, newest first:", firstOf(later, full ? 20 : 4).join("\n"));
}

const MOST_WAITING_CODE = 3;

function describeWaitingCode(code: WaitingCode, command: string): string {
  const about = `${describeAmount(code)}${code.branch ? ` on ${say.cited(code.branch)}` : ""}`;
  if (code.carried_here) return `Code carried from here (${about}) is not known to have been taken yet.`;
  const take = `${command} arrive --take${code.is_default ? "" : ` --record ${short(code.record)}`}`;
  const device = say.citedDevice(code.device);
  return `Code from device ${device} is waiting, and is not in this checkout: ${about}. \`${take}\` brings it.`;
}

/** From the labels to the Next Action, and what has happened since it was written. */
export function leadingBlocks(facts: BriefingFacts, { command, full, opening }: say.Depth): Block[] {
  const record = current(facts);
  const shown = facts.handover?.record;
  const objective = shown && !shown.withheld && !isOvertaken(facts.travel) ? readSections(shown.body).objective : "";
  const code = (facts.code ?? []).map((waiting) => describeWaitingCode(waiting, command));
  return [
    {
      name: "the handover",
      lines: [...say.describeOvertaking(facts.travel, command, opening), ...howFarToTrust(facts, command)],
      vital: true,
    },
    {
      name: "the Objective",
      lines: say.passage("Objective:", full ? clip(objective, 4000) : say.brief(objective, 400)),
      keep: 2,
    },
    {
      name: "the Next Action",
      lines: say.passage("Next Action:", record ? readSections(record.body).next_action : ""),
      vital: true,
    },
    { name: "waiting code", lines: full ? code : firstOf(code, MOST_WAITING_CODE), keep: 1 },
    { name: "the edits that stayed behind", lines: record ? editsLeftBehind(facts, full) : [], keep: 2 },
    { name: "later commits", lines: record ? laterCommits(facts, full) : [], keep: 3 },
  ];
}

/** A briefing has few lines, and spends none on blank ones. */
const quotationAt = (text: string, full: boolean): string[] =>
  say.quotation(text).filter((line) => full || line !== ">");

const MOST_SECTIONS = 40;
/** This many warnings always get their first lines, however long the ones before them are. */
const SURE_CAUTIONS = 3;

/** The sections that warn of something, such as dead ends and traps, then the Current State, then all the others. */
export function detailBlocks(facts: BriefingFacts, full: boolean): Record<"cautions" | "state" | "others", Block[]> {
  const record = current(facts);
  if (!record) return { cautions: [], state: [], others: [] };
  const linesOf = ({ title, text }: FurtherSection): string[] =>
    quotationAt(title ? `# ${title}\n${text}` : text, full);
  const heading = "Also in the handover:";
  const block = (section: FurtherSection): Block => (
    {
      name: section.title ? `the section ${say.cited(section.title, 32)}` : "its opening text",
      lines: linesOf(section),
      heading,
    }
  );
  const all = furtherSections(record.body).filter(({ title }) => full || title !== FRONT_MATTER);
  const [named, rest] = [all.slice(0, MOST_SECTIONS), all.slice(MOST_SECTIONS)];
  const warns = ({ title }: FurtherSection): boolean => title === LEFT_OUT || isCaution(title);
  // What was derived here from git is shown with what happened since.
  const state = record.derived && record.device === undefined ? "" : readSections(record.body).current_state;
  return {
    cautions: named.filter(warns).map((section, at) => ({
      ...block(section),
      keep: at < SURE_CAUTIONS ? 5 : undefined,
    })),
    state: state
      ? [{
        name: "the handover's Current State",
        lines: ["Current State, from the handover:", ...quotationAt(state, full)],
        keep: 9,
      }]
      : [],
    others: [
      ...named.filter((section) => !warns(section)).map(block),
      { name: count(rest.length, "more section"), lines: rest.flatMap(linesOf), heading },
    ],
  };
}
