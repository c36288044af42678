// Finds what this clone knows of the work but the record does not hold, so that `leave` never claims that
// everything went.
import { join } from "node:path";
import type { RecordContent } from "../../core/codec/content.ts";
import { furtherSections, LEFT_OUT } from "../../core/handover/sections.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { headingOf, isPrivateDecision, resumedWith } from "../../core/state/decisions.ts";
import type { LedgerEntry } from "../../core/state/ledger.ts";
import { byteLength, count } from "../../core/text.ts";
import { exists } from "../../host/files.ts";
import { defaultBranchNames } from "../../host/git/branches.ts";
import { hiddenEdits } from "../../host/git/hidden-edits.ts";
import { readStatus } from "../../host/git/status.ts";
import { decoded } from "../../host/git/working-files.ts";
import { decisionsOnBranch } from "../../workspace/state/decisions.ts";
import { findEntries } from "../../workspace/state/ledger.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { authoredIn, isDerived, type Note, notesOnBranch } from "../../workspace/state/notes.ts";
import { openQuestions } from "../../workspace/state/questions.ts";
import { isActive, taskIfReadable } from "../../workspace/state/task.ts";
import { WithdrawnWords } from "../../workspace/trust/withdrawn-words.ts";
import { bearsOnWork, isFromThisCheckout, isOnBranch, type Workspace } from "../../workspace/workspace.ts";
import { nameFiles } from "./did-not-travel.ts";

/** `before` is the heading of the newest decision that the log had at the publication before this one. */
function decisionsThatStayed(
  workspace: Workspace,
  record: RecordContent,
  before: string | undefined,
  withdrawn: WithdrawnWords,
): (string | false)[] {
  const { decisions: sent, decisionsLeftOut: leftOut } = record;
  const headings = new Set(sent.map(({ title }) => headingOf(title)));
  const all = decisionsOnBranch(workspace);
  const log = withdrawn.otherDecisions(all);
  const cut = log.filter(({ title, text }) => headings.has(title) && byteLength(text) > BOUNDS.decisionText);
  const ofOtherTasks = log.slice(log.findLastIndex(({ title }) => title === before) + 1).filter((entry) =>
    !headings.has(entry.title) && !resumedWith(entry) && !isPrivateDecision(entry)
  );
  return [
    leftOut > 0 && `The oldest ${count(leftOut, "decision")}. A record has room for the newest ${sent.length}.`,
    cut.length > 0 && `The end of ${count(cut.length, "decision")}, past ${BOUNDS.decisionText} bytes.`,
    leftOut === 0 && ofOtherTasks.length > 0 && `${count(ofOtherTasks.length, "decision")} of another task.`,
    log.length < all.length && `${count(all.length - log.length, "decision")} that a withdrawn record held.`,
  ];
}

/**
 * The newest checkpoint, if it was written after the handover that was sent. An earlier one counts as covered by that
 * handover.
 */
function laterCheckpoint(workspace: Workspace, body: string): Note | undefined {
  for (const entry of findEntries(workspace.state)) {
    if (!(workspace.branch ? isOnBranch(workspace, entry) : bearsOnWork(workspace, entry))) continue;
    if (entry.event === "continuity.resumed" || authoredIn(workspace, "handover", entry)) break;
    const note = authoredIn(workspace, "checkpoint", entry);
    if (note) return note.body.split("\n").every((line) => body.includes(line.trim())) ? undefined : note;
  }
  return undefined;
}

/**
 * People often decide or ask something on the default branch, and then make a branch for the work. Those entries stay
 * with the default branch, which the new branch's first record is the time to say.
 */
function madeBeforeBranching(workspace: Workspace, record: RecordContent): string | undefined {
  const defaults = defaultBranchNames(workspace);
  if (record.parent !== undefined || defaults.includes(workspace.stateKey)) return undefined;
  const made: LedgerEntry[] = [];
  for (const entry of findEntries(workspace.state)) {
    if (!isFromThisCheckout(workspace, entry) || isOnBranch(workspace, entry)) continue;
    if (!defaults.includes(entry.branch ?? "") || entry.event.startsWith("continuity.")) break;
    if (entry.task_id === undefined && /^(decision\.recorded|question\.opened)$/.test(entry.event)) made.push(entry);
  }
  if (made.length === 0) return undefined;
  const amount = count(made.length, "decision or question", "decisions or questions");
  return `${amount} recorded on ${made[0].branch} with no task. Add here any that this branch needs.`;
}

function describeQuestions(numbers: number[]): string {
  const which = `${count(numbers.length, "open question")} (${numbers.join(", ")})`;
  return `${which}: from other work, too long, withdrawn, or with a secret or a path of this machine.`;
}

export async function whatStayed(
  workspace: Workspace,
  record: RecordContent,
  lastDecision?: string,
): Promise<string[]> {
  const withdrawn = await WithdrawnWords.read(workspace);
  const task = taskIfReadable(workspace, () => {});
  const { body } = record.handover;
  const sent = new Set(record.questions.map(({ text }) => text));
  const reader = new LenientReader();
  const questions = await reader.attempt(() => openQuestions(workspace).filter(({ text }) => !sent.has(text)));
  const ofDecisions = await reader.attempt(() => decisionsThatStayed(workspace, record, lastDecision, withdrawn));
  const checkpoint = laterCheckpoint(workspace, body);
  // Reading up to the last handover that someone wrote finds any later one that is damaged.
  for (const note of notesOnBranch(workspace, "handover", reader.damaged)) if (!isDerived(note)) break;
  return [
    furtherSections(body).some(({ title }) => title === LEFT_OUT) && "The sections that were left out for length.",
    isActive(task) && !withdrawn.taskUnlessWithdrawn(task)
    && "The task, which a withdrawn record held. After majordomus start --amend TITLE it travels again.",
    ...ofDecisions ?? [],
    madeBeforeBranching(workspace, record),
    !!questions?.length && describeQuestions(questions.map(({ number }) => number)),
    checkpoint && `A checkpoint that is newer than the handover: ${checkpoint.path}`,
    ...reader.problems.map((problem) => `Whatever a damaged file held. ${problem}`),
  ].filter((line): line is string => Boolean(line));
}

async function submodulesWithWork({ git, top }: Workspace): Promise<string[]> {
  if (!exists(join(top, ".gitmodules"))) return [];
  const { changes } = await readStatus(git, "none");
  return changes.filter(({ isRepository, mode }) => isRepository && mode).map(({ path }) => decoded(path));
}

/** The work that a record's list of changed files does not show. When code is carried, that names all but the first. */
export async function codeOutOfSight(workspace: Workspace, isCarrying: boolean): Promise<string[]> {
  const [hidden, submodules] = await Promise.all([
    hiddenEdits(workspace),
    isCarrying ? [] : submodulesWithWork(workspace),
  ]);
  return [
    hidden.length > 0
    && `Edits that git is told to overlook, as assume-unchanged or skip-worktree: ${nameFiles(hidden)}.`,
    submodules.length > 0 && `The work inside a submodule: ${nameFiles(submodules)}. Hand it over from in there.`,
    !isCarrying && workspace.rebasedFrom && "The stopped rebase, with the commits that it has yet to replay.",
  ].filter((line): line is string => Boolean(line));
}
