// Moves a checkout's notes, task and position to a branch's new name. Files keep their names, and only their `branch`
// changes. What was written after the rename belongs to a new branch of the old name, and stays.
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { precedes, type Rename, renamesTo } from "../../core/state/branch-renames.ts";
import { formatFrontMatter, textField } from "../../core/state/fields.ts";
import type { Checkout } from "../../host/checkout.ts";
import { modifiedAt } from "../../host/files.ts";
import { StateDirectory } from "../../host/state-directory.ts";
import { readContinuity, withPositionOf, writeContinuity } from "./continuity.ts";
import { LenientReader } from "./lenient-reader.ts";
import { branchKey, readNote } from "./notes.ts";
import { taskOfBranch, updateTask } from "./task.ts";

const PATIENCE_MS = 2_000;

function renameNotes(checkout: Checkout, rename: Rename): void {
  const { state, top, renames } = checkout;
  const keys = [
    rename.from,
    ...renamesTo(rename.from, renames.slice(0, renames.indexOf(rename))).map(({ from }) => from),
  ];
  for (const kind of ["handover", "checkpoint"] as const) {
    for (
      const name of state.list(`${kind}s`).filter((name) => keys.some((key) => name.includes(`--${branchKey(key)}--`)))
    ) {
      const note = readNote(checkout, kind, name);
      const saved = name.replace(/^(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\dZ).*/, "$1-$2-$3:$4:$5");
      if (note?.fields.branch !== rename.from || !precedes(saved, rename)) continue;
      // The file's time is kept, since edits that are newer than a handover are found by it.
      const path = join(top, note.path);
      const written = new Date(modifiedAt(path)!);
      state.replace(`${kind}s/${name}`, formatFrontMatter({ ...note.fields, branch: rename.to }, note.body));
      utimesSync(path, written, written);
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

export async function renameBranch(checkout: Checkout, rename: Rename): Promise<void> {
  const { state } = checkout;
  const reader = new LenientReader();
  renameNotes(checkout, rename);
  await state.locked("task", () => reader.attempt(() => renameTask(state, rename)), PATIENCE_MS);
  await state.locked("continuity", () => reader.attempt(() => renamePosition(state, rename)), PATIENCE_MS);
}
