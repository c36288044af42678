// The text of a derived checkpoint or handover: what git and the ledger show, and others' words only as quotations.
import { readSections } from "../local/sections.ts";
import { byteLength, clipBytes, count, lines } from "../text.ts";
import { brief, describePlace, firstOf, quotation } from "./phrases.ts";

/** What someone wrote earlier. The body is absent once it is history. */
export interface Earlier {
  created_at: string;
  body?: string;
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
  task?: { title: string; outcome: string };
  checkpoint?: Earlier;
  questions: string[];
  decisions: string[];
}

const paths = (all: string[]): string => firstOf(all.map((path) => brief(path, 80)), 8).join(", ");
const items = (all: string[], most: number): string[] => firstOf(all, most).map((item) => `- ${brief(item, 120)}`);

function excerpt(text: string, mostLines: number, mostBytes: number): string[] {
  return firstOf(quotation(byteLength(text) > mostBytes ? `${clipBytes(text, mostBytes)}…` : text), mostLines);
}

/** One paragraph, so that a briefing can quote it without the older words that follow. */
function position({ branch, head, changed, since, commits, committed }: Observations): string {
  return lines(
    `On ${describePlace(branch, head, changed.length)}.`,
    changed.length > 0 && `Uncommitted: ${paths(changed)}`,
    since
      && `${count(commits.length, "commit")} since ${since}${committed.length > 0 ? `, in ${paths(committed)}` : "."}`,
    items(commits, 5),
  );
}

export function derivedCheckpoint(seen: Observations): string {
  const { task, checkpoint, questions, decisions } = seen;
  const rest = lines(
    task && `Task (${brief(task.outcome, 20)}): ${brief(task.title)}`,
    questions.length > 0 && ["Open questions:", ...items(questions, 4)],
    decisions.length > 0 && ["Decisions:", ...items(decisions, 4)],
    checkpoint?.body && [`Checkpoint of ${checkpoint.created_at}:`, ...excerpt(checkpoint.body, 14, 3000)],
  );
  return `${[position(seen), rest].filter(Boolean).join("\n\n")}\n`;
}

/** Word for word where it fits. A quotation cannot leave a code fence open, so a cut text becomes one. */
const repeated = (text: string, mostBytes: number): string =>
  byteLength(text) <= mostBytes ? text : excerpt(text, 400, mostBytes).join("\n");

function noNextAction(authored: Earlier | undefined): string {
  const cause = authored ? `The last one, of ${authored.created_at}, is too old to repeat` : "Nobody wrote one";
  return `None is recorded. ${cause}, so the next step has to come from the current state and the user.`;
}

export function derivedHandover(seen: Observations, authored: Earlier | undefined): string {
  const said = authored?.body === undefined ? undefined : readSections(authored.body);
  const aim = seen.task?.outcome === "active" ? `The task is: ${brief(seen.task.title)}` : "None is recorded.";
  return lines(
    "# Objective",
    said?.objective ? repeated(said.objective, 2000) : aim,
    "",
    "# Current State",
    derivedCheckpoint(seen),
    said?.current_state
      ? [`As the handover of ${authored!.created_at} had it:`, ...excerpt(said.current_state, 80, 6000), ""]
      : [],
    "# Next Action",
    said?.next_action ? repeated(said.next_action, 12_000) : noNextAction(authored),
    "",
  );
}

/** The opening paragraph of either kind of derived record. */
export const observationsIn = (body: string): string => (readSections(body).current_state || body).split("\n\n")[0];
