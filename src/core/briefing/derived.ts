// The text of a derived checkpoint or handover: what git and the ledger show, and earlier words under their own date.
// derived-parts.ts reads it back, so a change of wording here needs one there.
import { furtherSections, NONE, readSections } from "../handover/sections.ts";
import { dropSections, excerpt, repeated } from "../handover/shorten.ts";
import { numbered, textOf } from "../handover/typed-text.ts";
import { BOUNDS } from "../record/format.ts";
import { isOpen, type Step } from "../state/progress.ts";
import { byteLength, count, firstOf, lines } from "../text.ts";
import { derivedParts } from "./derived-parts.ts";
import { brief, describePlace } from "./phrases.ts";

/** What someone wrote earlier. */
export interface Earlier {
  created_at: string;
  body: string;
  /** A handover this old is repeated without its Next Action, and a checkpoint not at all. */
  isHistory: boolean;
}

export interface Observations {
  branch?: string;
  head?: string;
  changed: string[];
  /** The moment that `commits` are counted from, such as `the session began`. */
  since?: string;
  /** Newest first, each as its short id and subject. */
  commits: string[];
  /** The files that those commits touched. */
  committed: string[];
  /** The steps of the agent's to-do list that are done. */
  finished?: string[];
  task?: { title: string; outcome: string };
  checkpoint?: Earlier;
  questions: string[];
  decisions: string[];
}

/** A to-do list that is newer than any handover. */
interface NewerList {
  steps: Step[];
  /** The earlier handover is from the same session. */
  followsOwn: boolean;
}

const MOST_FINISHED = 12;

const MOST_OPEN = 30;

const paths = (all: string[]): string => firstOf(all.map((path) => brief(path, 80)), 8).join(", ");
const items = (all: string[], most: number): string[] => firstOf(all, most).map((item) => `- ${brief(item, 120)}`);

/** One paragraph, so that it can be shown without the older words that follow. */
function observations({ branch, head, changed, since, commits, committed, finished = [] }: Observations): string {
  return lines(
    `On ${describePlace(branch, head, changed.length)}.`,
    changed.length > 0 && `Uncommitted: ${paths(changed)}`,
    since && commits.length > 0
      && `${count(commits.length, "commit")} since ${since}${committed.length > 0 ? `, in ${paths(committed)}` : "."}`,
    items(commits, 5),
    finished.length > 0 && [
      finished.length > MOST_FINISHED
        ? `The last ${MOST_FINISHED} of ${finished.length} finished steps:`
        : "Finished steps:",
      ...finished.slice(-MOST_FINISHED).map((text) => `- ${text}`),
    ],
  );
}

export function derivedCheckpoint(seen: Observations): string {
  const { task, checkpoint, questions, decisions } = seen;
  const rest = lines(
    task && `Task (${brief(task.outcome, 20)}): ${brief(task.title)}`,
    questions.length > 0 && ["Open questions:", ...items(questions, 4)],
    decisions.length > 0 && ["Decisions:", ...items(decisions, 4)],
    checkpoint && !checkpoint.isHistory
      && [`Checkpoint of ${checkpoint.created_at}:`, ...excerpt(checkpoint.body, 14, 3000)],
  );
  return `${[observations(seen), rest].filter(Boolean).join("\n\n")}\n`;
}

/** The Objective that somebody stated, which a derived handover may lack. */
export function objectiveIn(body: string): string {
  const { objective } = readSections(body);
  // Earlier releases put these words before a task's title.
  return objective === NONE ? "" : objective.replace(/^The task is: /, "");
}

/** The Next Action that somebody stated, which a derived handover may lack. */
export function nextActionIn(body: string): string {
  const { next_action } = readSections(body);
  return next_action.startsWith(NONE) ? "" : next_action;
}

/** Whether a handover holds anything that somebody stated, and not only what git showed. */
export function hasStatedWords(body: string): boolean {
  const parts = derivedParts(body);
  return !parts || !!(parts.state || objectiveIn(body) || nextActionIn(body));
}

/** A derived handover without the sections that only say that they are empty, for where quotations take their place. */
export const withoutEmptySections = (body: string): string =>
  body.replace(/^# (?:Objective|Next Action)\nNone is recorded\..*\n+/gm, "");

/**
 * The Current State that a person wrote, without what derived handovers put around it, so that nothing ever nests.
 * It keeps its first date however often it is repeated.
 */
function writtenState({ body, created_at }: Earlier): { text: string; created_at: string } {
  const parts = derivedParts(body);
  if (!parts) return { text: readSections(body).current_state, created_at };
  return { text: parts.state?.text ?? "", created_at: parts.state?.created_at ?? created_at };
}

function nextAction(authored: Earlier | undefined, mostBytes: number): string {
  const said = authored && !authored.isHistory && readSections(authored.body).next_action;
  if (said) return repeated(said, mostBytes);
  const cause = authored ? `The last one, of ${authored.created_at}, is too old to repeat` : "Nobody wrote one";
  return `${NONE} ${cause}, so the next step has to come from the current state and the user.`;
}

const OPEN_STEPS = "The open steps of the agent's to-do list:";
const ALL_DONE = "Every step of the agent's to-do list is finished.";
const EARLIER_NEXT = /^The Next Action of the handover of .* was:\n/m;

/** Whether a Next Action is an agent's to-do list, which nobody wrote as one. */
export const isFromSteps = (next: string): boolean => next.startsWith(OPEN_STEPS) || next.startsWith(ALL_DONE);

function openSteps(steps: Step[]): string {
  const rows = steps.filter(isOpen).map(({ text, status }, at) =>
    `${at + 1}. ${text}${status === "begun" ? " (in progress)" : ""}`
  );
  return rows.length > 0 ? lines(OPEN_STEPS, firstOf(rows, MOST_OPEN)) : ALL_DONE;
}

/** The Next Action that somebody wrote, under its date. An older list is left out, since a newer one replaces it. */
function writtenNext(authored: Earlier | undefined, mostBytes: number): string {
  const said = authored && !authored.isHistory ? nextActionIn(authored.body) : "";
  if (!said) return "";
  if (!isFromSteps(said)) {
    return `The Next Action of the handover of ${authored!.created_at} was:\n${repeated(said, mostBytes)}`;
  }
  return repeated(said.slice(EARLIER_NEXT.exec(said)?.index ?? said.length), mostBytes);
}

const paragraphs = (...texts: (string | false)[]): string => texts.filter(Boolean).join("\n\n");

type Room = Record<"objective" | "state" | "next", number>;

function composed(seen: Observations, authored: Earlier | undefined, list: NewerList | undefined, room: Room): string {
  const title = seen.task && brief(seen.task.title);
  const objective = repeated(objectiveIn(authored?.body ?? ""), room.objective)
    || (seen.task?.outcome === "active" ? title! : NONE);
  const written = list ? writtenNext(authored, room.next) : "";
  // Open steps take the place of what an earlier session asked for, which is then kept with that session's state.
  const isReplaced = list !== undefined && !list.followsOwn && list.steps.some(isOpen);
  const earlier = authored && writtenState(authored);
  const state = paragraphs(earlier?.text ?? "", isReplaced && written);
  const further = furtherSections(authored?.body ?? "").sort((a, b) => a.at - b.at);
  return lines(
    "# Objective",
    objective,
    "",
    "# Current State",
    derivedCheckpoint(title === objective ? { ...seen, task: undefined } : seen),
    state ? [`As the handover of ${earlier!.created_at} had it:`, repeated(state, room.state), ""] : [],
    "# Next Action",
    list ? paragraphs(openSteps(list.steps), !isReplaced && written) : nextAction(authored, room.next),
    "",
    further.flatMap(({ title, text }) => [`# ${title || "Notes"}`, repeated(text, Infinity), ""]),
  );
}

/** It repeats all of the authored handover where a record has room for that. */
export function derivedHandover(seen: Observations, authored: Earlier | undefined, list?: NewerList): string {
  const whole = composed(seen, authored, list, { objective: Infinity, state: Infinity, next: Infinity });
  if (byteLength(whole) <= BOUNDS.body) return whole;
  const cut = composed(seen, authored, list, { objective: 2000, state: 6000, next: list ? 3000 : 10_000 });
  return textOf(dropSections(numbered(cut.trimEnd()), BOUNDS.body).lines);
}
