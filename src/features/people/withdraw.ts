// Marks a record as withdrawn, so that every sync removes it.
import { waitingCode } from "../../core/carry/lifetime.ts";
import { Failure } from "../../core/failure.ts";
import { SHARED_FILE } from "../../core/settings/defaults.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { amend } from "../../host/trust/amendments.ts";
import { editSettings } from "../../workspace/settings/editing.ts";
import { ownIfKnown } from "../../workspace/store/destination.ts";
import { recordsNamed } from "../../workspace/store/find-record.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import { readSnapshot } from "../../workspace/store/snapshot.ts";
import { readLocal } from "../../workspace/store/with-saves.ts";
import { logWithdrawnSaves } from "../../workspace/trust/withdrawn-words.ts";
import { backUpCodeOf } from "../carry/backup.ts";
import type { CodeBackup } from "../carry/results.ts";
import { refreshOffers } from "../offers/offers.ts";
import type { Edited } from "./trust-list.ts";

/**
 * The record whose id starts with `typed`. A refused file is only ever in a remote's store, so those are searched too.
 * A whole id is accepted even if no store has it.
 */
async function recordMeant(workspace: WithStore, typed: string): Promise<[id: string, parent?: string]> {
  const { store, withdrawn } = workspace;
  const name = typed.trim().toLowerCase();
  const found = new Map([...withdrawn].filter(([id]) => name !== "" && id.startsWith(name)));
  const seen = workspace.config.remotes().map((remote) => store.at(trackingRef(remote)));
  for (const contents of await Promise.all([...seen, readLocal(workspace)])) {
    const { admitted, refused } = recordsNamed(contents, name);
    const ids = refused.flatMap(({ path }) => /^records\/([0-9a-f]{32})\.json$/.exec(path!)?.[1] ?? []);
    for (const id of ids) found.set(id, found.get(id));
    for (const { id, parent } of admitted) found.set(id, parent);
  }
  if (found.size === 1) return [...found][0];
  if (/^[0-9a-f]{32}$/.test(name)) return [name];
  const cause = found.size > 1 ? `${found.size} records have an id that starts so.` : "No record here has that id.";
  throw new Failure("missing", "record_unknown", `${cause} Give all 32 digits.`);
}

/** A withdrawal may be urgent, so code that cannot be saved does not stop it. */
async function keepItsCode(workspace: WithStore, id: string): Promise<CodeBackup[] | undefined> {
  const snapshot = await readSnapshot(workspace);
  const untaken = waitingCode(snapshot.graph, workspace.trust).filter((record) => record.id === id);
  const { backups, problems } = await backUpCodeOf(workspace, snapshot, untaken, ownIfKnown(workspace));
  if (problems.length > 0) {
    const cause = "Nobody has taken that record's code, and it could not be saved here.";
    workspace.terminal.notice(`warning: ${cause} After the next sync, only the checkout that carried it has it.`);
  }
  return backups.length > 0 ? backups : undefined;
}

export async function withdrawRecord(
  workspace: WithStore,
  input: { record: string },
): Promise<{ record: string; backups?: CodeBackup[] } & Edited> {
  const [id, parent] = await recordMeant(workspace, input.record);
  const backups = await keepItsCode(workspace, id);
  const changed = await editSettings(workspace, SHARED_FILE, (edit) => {
    edit.changeList(["withdrawn"], 32, (ids) => [...ids, id]);
    if (parent) edit.set(["withdrawn_parents", id], parent);
  });
  await amend(workspace.git, "withdrawn", id, parent);
  logWithdrawnSaves(workspace, new Set([id]));
  await refreshOffers(workspace);
  return { record: id, file: SHARED_FILE, changed, backups };
}
