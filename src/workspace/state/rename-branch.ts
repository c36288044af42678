// Moves notes, quotations, the task and the position to a branch's new name. Notes keep their names, and only their
// `branch` changes. What was written after the rename belongs to a new branch of the old name, and stays.
import { asFailure } from "../../core/failure.ts";
import { precedes, type Rename, renamesTo } from "../../core/state/branch-renames.ts";
import { formatFrontMatter, textField } from "../../core/state/fields.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { branchOfKey, type Workspace } from "../workspace.ts";
import { readContinuity, withPositionOf, writeContinuity } from "./continuity.ts";
import { appendEntry, entriesOfType } from "./ledger.ts";
import { LenientReader } from "./lenient-reader.ts";
import { branchKey, readNote } from "./notes.ts";
import { renameQuotes } from "./quotes.ts";
import { taskOfBranch, updateTask } from "./task.ts";

const PATIENCE_MS = 2_000;

function renameNotes(workspace: Workspace, rename: Rename): void {
  const { state, renames } = workspace;
  const keys = [
    rename.from,
    ...renamesTo(rename.from, renames.slice(0, renames.indexOf(rename))).map(({ from }) => from),
  ];
  for (const kind of ["handover", "checkpoint"] as const) {
    for (
      const name of state.list(`${kind}s`).filter((name) => keys.some((key) => name.includes(`--${branchKey(key)}--`)))
    ) {
      const note = readNote(workspace, kind, name);
      const saved = name.replace(/^(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\dZ).*/, "$1-$2-$3:$4:$5");
      if (note?.fields.branch !== rename.from || !precedes(saved, rename)) continue;
      const text = formatFrontMatter({ ...note.fields, branch: rename.to }, note.body);
      state.replace(note.file, text, state.modifiedAt(note.file));
    }
  }
}

function renameTask(state: StateDirectory, rename: Rename): void {
  const task = taskOfBranch(state, rename.from);
  if (task?.branch && precedes(textField(task.fields, "started_at"), rename)) {
    updateTask(state, task, { branch: rename.to });
  }
}

function renamePosition(state: StateDirectory, rename: Rename): void {
  const saved = readContinuity(state);
  const [old, present] = [saved.branches[rename.from], saved.branches[rename.to]];
  if (!old || !precedes(old.at, rename) || present && !precedes(present.at, rename)) return;
  writeContinuity(state, withPositionOf(saved, rename.to, saved, rename.from));
}

async function renameBranch(workspace: Workspace, rename: Rename): Promise<void> {
  const { state } = workspace;
  const reader = new LenientReader();
  renameNotes(workspace, rename);
  await state.locked("work", () => reader.attempt(() => renameTask(state, rename)), PATIENCE_MS);
  await state.locked("work", () => renameQuotes(state, rename), PATIENCE_MS);
  await state.locked("continuity", () => reader.attempt(() => renamePosition(state, rename)), PATIENCE_MS);
}

/** Applies the renames that the ledger does not show yet. After work was moved in, it applies them all `again`. */
export async function followRenames(workspace: Workspace, again: boolean): Promise<void> {
  const { state, renames } = workspace;
  if (renames.length === 0 || state.list("").length === 0) return;
  try {
    const logged = [...entriesOfType(state, "branch.renamed")];
    for (const rename of renames) {
      const isLogged = logged.some(({ from, to, at }) => from === rename.from && to === rename.to && at === rename.at);
      if (again || !isLogged) await renameBranch(workspace, rename);
      if (isLogged) continue;
      appendEntry({ ...workspace, stateKey: rename.to }, { event: "branch.renamed", ...rename });
      if (branchOfKey(rename.to) === rename.from) {
        const cause = `${rename.from} was deleted and made again, so it starts without the earlier handover and task.`;
        workspace.terminal.notice(`note: ${cause} majordomus search still finds their words.`);
      }
    }
  } catch (error) {
    // A command that only reads must still run. The next one tries again.
    workspace.terminal.notice(`warning: The work of a renamed branch was not moved. ${asFailure(error).message}`);
  }
}
