// Copies one branch's work from the state of one checkout to that of another. The ledger says what is new, and its
// lines are copied last, so a copy that was cut short is simply made again.
import { basename } from "node:path";
import { CARRIED } from "../../core/record/carried.ts";
import { decisionViews } from "../../core/state/decision-views.ts";
import { decisionLine } from "../../core/state/decisions.ts";
import { parseFrontMatter, textField } from "../../core/state/fields.ts";
import { StateDirectory } from "../../host/state-directory.ts";
import { readContinuity, withPositionOf, writeContinuity } from "./continuity.ts";
import { appendDecisions, readDecisions } from "./decisions.ts";
import { ledgerLines } from "./ledger-archive.ts";
import { entriesHolding, LEDGER, type LedgerEntry } from "./ledger.ts";
import { LenientReader } from "./lenient-reader.ts";
import { addQuestion, answerQuestion, readQuestions } from "./questions.ts";
import { FOLLOWS } from "./resolution.ts";
import { taskOfBranch, textOfTask, writeTask } from "./task.ts";

/** The events that are a branch's work. Episodes stay with their checkout. */
const WORK = /^(task|decision|question|continuity|branch)\./;

/** Older notes stay where they are, so that the first copy of a long history cannot overrun a hook's time. */
const MOST_NOTES = 12;
const PATIENCE_MS = 2_000;

/** Newest first. */
function* workOn(state: StateDirectory, branch: string): Generator<LedgerEntry> {
  for (const entry of entriesHolding(state, `"branch":${JSON.stringify(branch)}`)) {
    if (entry.branch === branch && WORK.test(entry.event) && entry.ts) yield entry;
  }
}

function* archivedWorkOn(state: StateDirectory, branch: string): Generator<LedgerEntry> {
  for (const { entry } of ledgerLines(state)) if (entry?.branch === branch && WORK.test(entry.event)) yield entry;
}

function notBefore(entries: Iterable<LedgerEntry>, time: string): LedgerEntry[] {
  const found = [];
  for (const entry of entries) {
    if ((entry.ts ?? "") < time) break;
    found.push(entry);
  }
  return found;
}

/** The lines on `branch` that `from` has and that are no older than the last one of `to`, oldest first. */
export function newWork(from: StateDirectory, to: StateDirectory, branch: string): LedgerEntry[] {
  const [any] = workOn(from, branch);
  if (!any) return [];
  const [recent] = workOn(to, branch);
  const known = recent ? workOn : archivedWorkOn;
  const [{ ts: since = "" } = {}] = known(to, branch);
  const held = new Set(notBefore(known(to, branch), since).map((entry) => JSON.stringify(entry)));
  return notBefore(workOn(from, branch), since).filter((entry) => !held.has(JSON.stringify(entry))).reverse();
}

function copyNotes(from: StateDirectory, to: StateDirectory, entries: LedgerEntry[]): void {
  for (const kind of ["handover", "checkpoint"]) {
    const paths = entries.map((entry) => entry[`${kind}_path`]).filter((path) => typeof path === "string");
    const names = new Set(paths.slice(-MOST_NOTES).map((path) => basename(path)));
    for (const name of names) {
      const text = from.read(`${kind}s/${name}`);
      if (text === undefined) continue;
      to.create(`${kind}s/${name}`, text);
      const follows = textField(parseFrontMatter(text)?.fields ?? {}, FOLLOWS);
      if (follows) names.add(basename(follows));
    }
  }
}

function copyDecisions(from: StateDirectory, to: StateDirectory, entries: LedgerEntry[]): void {
  const titles = new Set(entries.map(({ decision }) => decision));
  const resumed = new Set(entries.flatMap(({ record }) => typeof record === "string" ? record.slice(0, 16) : []));
  const held = new Set(readDecisions(to).map(({ title }) => title));
  const all = readDecisions(from);
  const views = decisionViews(all);
  appendDecisions(
    to,
    all.filter((decision, at) =>
      !held.has(decision.title)
      && (titles.has(views[at].title) || resumed.has(decisionLine(decision, CARRIED)?.split(" ")[1] ?? ""))
    ),
  );
}

async function copyQuestions(from: StateDirectory, to: StateDirectory, entries: LedgerEntry[]): Promise<void> {
  const texts = new Set(entries.map(({ question }) => question));
  for (const question of readQuestions(from).filter(({ text }) => texts.has(text))) {
    const held = readQuestions(to).findLast(({ text, opened }) => text === question.text && opened === question.opened);
    if (!held) await addQuestion(to, question);
    else if (question.resolved && !held.resolved) {
      await answerQuestion(to, (all) => ({
        ...all[held.number - 1],
        resolved: question.resolved,
        answer: question.answer,
      }));
    }
  }
}

function copyTask(from: StateDirectory, to: StateDirectory, branch: string): void {
  const task = taskOfBranch(from, branch);
  if (task) writeTask(to, task.id, textOfTask(from, task));
}

function copyPosition(from: StateDirectory, to: StateDirectory, branch: string): void {
  const source = readContinuity(from);
  if (source.branches[branch]) writeContinuity(to, withPositionOf(readContinuity(to), branch, source, branch));
}

/** `entries` are what `newWork` gave. With none, only the position is copied, which a resume saves after its line. */
export async function copyBranch(
  from: StateDirectory,
  to: StateDirectory,
  branch: string,
  entries: LedgerEntry[],
): Promise<void> {
  const has = (family: RegExp): boolean => entries.some(({ event }) => family.test(event));
  // One damaged file must not keep the rest from being found. `doctor` reports it in the checkout that has it.
  const reader = new LenientReader();
  copyNotes(from, to, entries);
  if (has(/^(decision|continuity)/)) {
    await to.locked("decisions", () => reader.attempt(() => copyDecisions(from, to, entries)), PATIENCE_MS);
  }
  if (has(/^question/)) await reader.attempt(() => copyQuestions(from, to, entries));
  if (has(/^(task|branch)/)) {
    await to.locked("task", () => reader.attempt(() => copyTask(from, to, branch)), PATIENCE_MS);
  }
  if (entries.length === 0 || has(/^(continuity|branch)/)) {
    await to.locked("continuity", () => reader.attempt(() => copyPosition(from, to, branch)), PATIENCE_MS);
  }
  if (entries.length > 0) to.append(LEDGER, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
}
