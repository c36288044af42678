// What local state knows of private work, so that a hook need not open the store to learn of it.
import { join } from "node:path";
import { isStoreReadOnly } from "../../host/environment.ts";
import { createFile, exists } from "../../host/files.ts";
import { isOnBranch, type Workspace } from "../workspace.ts";
import { entriesOfType, LEDGER_ARCHIVE, wholeLedger } from "./ledger.ts";

/** Only the file's presence counts, so it cannot be damaged. It is in git's folder, or in a sandbox among the state. */
export const PRIVATE_MARK = "private";
const TEXT = "This clone has had private work, so all that it publishes is encrypted.\n";

/** Whether this clone has had private work of its owner's, or a `--private` that was refused. */
export const hasHadPrivateWork = ({ ownDirectory, state }: Workspace): boolean =>
  exists(join(ownDirectory, PRIVATE_MARK)) || state.has(PRIVATE_MARK);

export function markPrivateWork(workspace: Workspace): void {
  const path = join(workspace.ownDirectory, PRIVATE_MARK);
  if (exists(path)) return;
  if (isStoreReadOnly(workspace)) workspace.state.create(PRIVATE_MARK, TEXT);
  else createFile(path, TEXT);
}

/** Resuming someone else's private work does not make a clone private, but only the branch that it was resumed on. */
export function isOnPrivateLine(workspace: Workspace): boolean {
  const { state } = workspace;
  const entries = state.list(LEDGER_ARCHIVE).length > 0
    ? wholeLedger(state)
    : [...entriesOfType(state, "continuity.resumed")];
  return entries.some((entry) => entry.private_line === true && isOnBranch(workspace, entry));
}
