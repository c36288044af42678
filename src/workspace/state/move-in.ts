// Moves work into the clone's state from another folder: that of a sandboxed worktree, or one that an earlier release
// kept for each worktree. The lines that the home's ledger lacks say what is new. They are written last and the source
// is removed after that, so a move that was cut short is simply made again.
import { formatDecision } from "../../core/state/decisions.ts";
import { formatFrontMatter, parseFrontMatter } from "../../core/state/fields.ts";
import type { LedgerEntry } from "../../core/state/ledger.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { DETACHED, detachedKey } from "../workspace.ts";
import { AGENT_SESSIONS } from "./agent-sessions.ts";
import { CONTINUITY, readContinuity, withPositionOf, writeContinuity } from "./continuity.ts";
import { appendDecisions, DECISIONS, readDecisions } from "./decisions.ts";
import { EXCLUSIONS, moveExclusions } from "./exclusions.ts";
import { appendEntries, archiveEntries, LEDGER, LEDGER_ARCHIVE, wholeLedger } from "./ledger.ts";
import { PRIVATE_MARK } from "./private-work.ts";
import { appendQuestion, QUESTIONS, readQuestions, rewriteQuestion } from "./questions.ts";
import { QUOTES } from "./quotes.ts";
import {
  archivedTask,
  CURRENT_TASK,
  findTask,
  readTask,
  TASKS_SET_ASIDE,
  textOfTask,
  withTaskFields,
  writeTask,
} from "./task.ts";

/** The files that are written once, or are replaced whole, and so never have to be merged. */
const FOLDERS = ["handovers", "checkpoints", "sessions", "archive", AGENT_SESSIONS, QUOTES];
const FILES = [CURRENT_TASK, TASKS_SET_ASIDE, DECISIONS, QUESTIONS, CONTINUITY, EXCLUSIONS, PRIVATE_MARK, LEDGER];

/** A hook has seconds to live. */
const PATIENCE_MS = 2_000;

/** The files in a folder of state that belong in the clone's home. */
export function sharedFilesIn(state: StateDirectory): string[] {
  const present = new Set(state.list(""));
  const inFolders = [...FOLDERS, LEDGER_ARCHIVE].filter((folder) => present.has(folder))
    .flatMap((folder) => state.list(folder).map((name) => `${folder}/${name}`));
  return [...inFolders, ...FILES.filter((name) => present.has(name))].filter((name) => !state.planted(name));
}

interface Move {
  from: StateDirectory;
  home: StateDirectory;
  /** The id of the worktree that the work was done in. */
  checkout: string;
}

/** Earlier releases had one name for every detached HEAD. */
const keyInHome = ({ checkout }: Move, key?: string): string | undefined =>
  key === DETACHED ? detachedKey(checkout) : key;

/** The lines that only the source has, oldest first, as the home is to hold them. */
function newEntries(move: Move): LedgerEntry[] {
  const textOf = (entry: LedgerEntry): string => JSON.stringify({ ...entry, checkout: undefined });
  const held = new Map<string, number>();
  for (const text of wholeLedger(move.home).map(textOf)) held.set(text, (held.get(text) ?? 0) + 1);
  // Two events of one second can have equal lines, so each line of the home answers for only one.
  const isHeld = (text: string): boolean => !!held.get(text) && !!held.set(text, held.get(text)! - 1);
  return wholeLedger(move.from).reverse().flatMap((entry) => {
    const moved = { ...entry, branch: keyInHome(move, entry.branch), checkout: entry.checkout ?? move.checkout };
    return isHeld(textOf(entry)) || isHeld(textOf(moved)) ? [] : moved;
  });
}

/**
 * The branches whose work went on in the home after the source last saw it. That can be so only of state from an
 * earlier release, and then a clock is all that there is to go by.
 */
function overtakenBranches({ home }: Move, entries: LedgerEntry[]): Set<string | undefined> {
  const isWork = ({ event }: LedgerEntry): boolean => /^(task|continuity)\./.test(event);
  const lastTimes = new Map(entries.filter(isWork).map(({ branch, ts = "" }) => [branch, ts]));
  const later = wholeLedger(home).filter((entry) =>
    isWork(entry) && lastTimes.has(entry.branch) && (entry.ts ?? "") > lastTimes.get(entry.branch)!
  );
  return new Set(later.map(({ branch }) => branch));
}

function moveFiles(move: Move, names: string[]): void {
  const { from, home } = move;
  for (const name of names.filter((name) => name === PRIVATE_MARK || FOLDERS.includes(name.split("/")[0]))) {
    if (home.has(name) && !name.startsWith(AGENT_SESSIONS) && !name.startsWith(QUOTES)) continue;
    const text = from.read(name)!;
    const note = /^(handovers|checkpoints)\//.test(name) ? parseFrontMatter(text) : undefined;
    const renamed = note?.fields.branch === DETACHED
      && formatFrontMatter({ ...note.fields, branch: keyInHome(move, DETACHED) }, note.body);
    home.replace(name, renamed || text, from.modifiedAt(name));
  }
}

function moveDecisions({ from, home }: Move): void {
  const held = new Set(readDecisions(home).map(formatDecision));
  appendDecisions(home, readDecisions(from).filter((decision) => !held.has(formatDecision(decision))));
}

function moveQuestions({ from, home }: Move): void {
  for (const question of readQuestions(from)) {
    const { text, opened, resolved, answer } = question;
    const held = readQuestions(home).findLast((one) => one.text === text && one.opened === opened);
    if (!held) appendQuestion(home, question);
    else if (resolved && !held.resolved) rewriteQuestion(home, { ...held, resolved, answer });
  }
}

function moveTasks(move: Move, entries: LedgerEntry[]): void {
  const { from, home, checkout } = move;
  const current = readTask(from, CURRENT_TASK);
  if (current && !findTask(home, current.id)) home.replace(archivedTask(current.id), textOfTask(from, current));
  const ids = entries.filter(({ event }) => event.startsWith("task.")).map(({ task_id }) => task_id ?? "");
  for (const task of [...new Set(ids.reverse())].reverse().flatMap((id) => findTask(from, id) ?? [])) {
    const startedThere = entries.some(({ event, task_id }) => event === "task.started" && task_id === task.id);
    const changes = { ...task.branch && { branch: keyInHome(move, task.branch)! }, ...startedThere && { checkout } };
    writeTask(home, task.id, withTaskFields(textOfTask(from, task), changes));
  }
}

function movePositions(move: Move, entries: LedgerEntry[]): void {
  const source = readContinuity(move.from);
  for (const branch of Object.keys(source.branches)) {
    const key = keyInHome(move, branch)!;
    if (!entries.some((entry) => entry.branch === key && /^(continuity|branch)\./.test(entry.event))) continue;
    writeContinuity(move.home, withPositionOf(readContinuity(move.home), key, source, branch));
  }
}

function merge(move: Move, names: string[]): void {
  const all = newEntries(move);
  const overtaken = overtakenBranches(move, all);
  const entries = all.filter(({ branch }) => !overtaken.has(branch));
  moveFiles(move, names);
  moveDecisions(move);
  moveQuestions(move);
  moveExclusions(move.from, move.home);
  moveTasks(move, entries);
  movePositions(move, entries);
  archiveEntries(move.home, all.filter(({ branch }) => overtaken.has(branch)));
  appendEntries(move.home, entries);
}

/** If it fails, the source stays whole. */
export async function moveStateIn(move: Move): Promise<void> {
  const { from, home } = move;
  const moveAll = (): void => {
    const written = new Map(sharedFilesIn(from).map((name) => [name, from.modifiedAt(name)]));
    merge(move, [...written.keys()]);
    // A sandboxed command may have saved more meanwhile. The next move then takes all of it.
    if ([...written].some(([name, time]) => from.modifiedAt(name) !== time)) return;
    for (const name of written.keys()) from.remove(name);
  };
  await home.locked("continuity", () => home.locked("work", moveAll, PATIENCE_MS), PATIENCE_MS);
}
