// The text of a derived checkpoint or handover: what git and the ledger show, and earlier words under their own date.
import { furtherSections, readSections } from "../handover/sections.ts";
import { dropSections, excerpt, repeated } from "../handover/shorten.ts";
import { numbered, textOf } from "../handover/typed-text.ts";
import { BOUNDS } from "../record/format.ts";
import { isOpen, type Step } from "../state/progress.ts";
import { byteLength, count, firstOf, lines } from "../text.ts";
import { brief, describePlace } from "./phrases.ts";

/** What someone wrote earlier. */
export interface Earlier {
  created_at: string;
  body: string;
  /** Of a handover this old, only the Objective is repeated. */
  isHistory: boolean;
}

export interface Observations {
  branch?: string;
  head?: string;
  changed: string[];
  /** The moment that `commits` are counted from, such as `the episode began`. */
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

/** One paragraph, so that a briefing can quote it without the older words that follow. */
function position({ branch, head, changed, since, commits, committed, finished = [] }: Observations): string {
  return lines(
    `On ${describePlace(branch, head, changed.length)}.`,
    changed.length > 0 && `Uncommitted: ${paths(changed)}`,
    since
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
  return `${[position(seen), rest].filter(Boolean).join("\n\n")}\n`;
}

const NONE = "None is recorded.";
const POSITION = /^On (?:branch |detached HEAD).*, working tree (?:clean|dirty \(\d+ changed files?\))\.$/m;
const EARLIER_STATE = /^As the handover of .* had it:\n/m;

const isObserved = (state: string): boolean => POSITION.exec(state)?.index === 0;

/** Whether a handover from elsewhere was derived there. A record has no field that says so. */
export const looksDerived = (body: string): boolean => isObserved(readSections(body).current_state);

/** The Objective that somebody stated, which a derived handover may lack. */
export function objectiveIn(body: string): string {
  const { objective } = readSections(body);
  return objective === NONE ? "" : objective;
}

/** The Current State that a person wrote, without what derived handovers put around it, so that nothing ever nests. */
function writtenState(state: string): string {
  if (!isObserved(state)) return state;
  const mark = EARLIER_STATE.exec(state);
  const inner = mark ? state.slice(mark.index + mark[0].length) : "";
  // Some stored handovers have the earlier state as a quotation.
  return writtenState(/^(?!>|and \d+ more$)/m.test(inner) ? inner : inner.replace(/^> ?/gm, ""));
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

function openSteps(steps: Step[]): string {
  const rows = steps.filter(isOpen).map(({ text, status }, at) =>
    `${at + 1}. ${text}${status === "begun" ? " (in progress)" : ""}`
  );
  return rows.length > 0 ? lines(OPEN_STEPS, firstOf(rows, MOST_OPEN)) : ALL_DONE;
}

/** The Next Action that somebody wrote, under its date. An older list is left out, since a newer one replaces it. */
function writtenNext(authored: Earlier | undefined, mostBytes: number): string {
  const said = authored && !authored.isHistory ? readSections(authored.body).next_action : "";
  if (!said || said.startsWith(NONE)) return "";
  if (!said.startsWith(OPEN_STEPS) && !said.startsWith(ALL_DONE)) {
    return `The Next Action of the handover of ${authored!.created_at} was:\n${repeated(said, mostBytes)}`;
  }
  return repeated(said.slice(EARLIER_NEXT.exec(said)?.index ?? said.length), mostBytes);
}

const paragraphs = (...texts: (string | false)[]): string => texts.filter(Boolean).join("\n\n");

type Room = Record<"objective" | "state" | "next", number>;

function composed(seen: Observations, authored: Earlier | undefined, list: NewerList | undefined, room: Room): string {
  const current = authored && !authored.isHistory ? authored.body : "";
  const aim = seen.task?.outcome === "active" ? `The task is: ${brief(seen.task.title)}` : NONE;
  const written = list ? writtenNext(authored, room.next) : "";
  // Open steps take the place of what an earlier session asked for, which is then kept with that session's state.
  const isReplaced = list !== undefined && !list.followsOwn && list.steps.some(isOpen);
  const state = paragraphs(writtenState(readSections(current).current_state), isReplaced && written);
  const further = furtherSections(current).sort((a, b) => a.at - b.at);
  return lines(
    "# Objective",
    repeated(objectiveIn(authored?.body ?? ""), room.objective) || aim,
    "",
    "# Current State",
    derivedCheckpoint(seen),
    state ? [`As the handover of ${authored!.created_at} had it:`, repeated(state, room.state), ""] : [],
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

/** The opening paragraph of either kind of derived record. */
export const observationsIn = (body: string): string => (readSections(body).current_state || body).split("\n\n")[0];
