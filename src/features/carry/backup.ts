// Ending work, or withdrawing a record, removes its code from the remote. Code that is in no checkout here is saved
// first.
import { codeEndingWith, hadWhole, isHiddenFromMe, waitingCode } from "../../core/carry/lifetime.ts";
import { Failure } from "../../core/failure.ts";
import { type Problem, refusal } from "../../core/handover/problems.ts";
import { isReadable, type RecordSummary } from "../../core/record/summary.ts";
import { backupRef, keepBackups } from "../../host/carry/backups.ts";
import { tipOf } from "../../host/store/refs.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Snapshot } from "../../workspace/store/snapshot.ts";
import { fetchCode } from "./fetch.ts";
import { examineHeld, heldState } from "./held.ts";
import { refusalFor } from "./refusals.ts";
import { cannotKeep, type CodeBackup } from "./results.ts";

/** The state to save, or why it cannot be had. */
async function fetchState(
  workspace: WithStore,
  record: RecordSummary,
  remote?: string,
): Promise<{ state: string } | { why: string }> {
  if (!isReadable(record)) {
    return { why: "It is private, and not for this device. End the work on one that can read it." };
  }
  const fetched = await fetchCode(workspace, record, remote);
  if (!("is" in fetched)) return { state: fetched.state.work };
  if (fetched.is === "missing") {
    const why = remote === undefined
      ? "It is not in this clone. Run majordomus done, which fetches it."
      : `${remote} does not have it yet. Run majordomus sync on that device.`;
    return { why };
  }
  return { why: refusalFor(fetched, { record: record.id }).message };
}

/** Saves the code of `records`. There is a problem for each that could not be saved, unless it was dismissed here. */
export async function backUpCodeOf(
  workspace: WithStore,
  { local }: Snapshot,
  records: RecordSummary[],
  remote?: string,
): Promise<{ backups: CodeBackup[]; problems: Problem[] }> {
  const backups: CodeBackup[] = [];
  const problems: Problem[] = [];
  if (records.length === 0) return { backups, problems };
  const { held, dismissed } = readCheckoutCode(workspace);
  const had = held.filter(({ record }) => hadWhole(held).has(record) && records.some(({ id }) => id === record));
  const [examined] = await Promise.all([
    examineHeld(workspace, had, local.records),
    workspace.store.unlock(local, records),
  ]);
  for (const record of records.filter((one) => !isHiddenFromMe(workspace.trust, one))) {
    const here = examined.find(({ held }) => held.record === record.id);
    // A branch that is not checked out has no edits, and its commits may be held by nothing.
    if (!workspace.standIn && here?.remains.missing.length === 0 && !here.remains.merge) continue;
    const { files, commits } = record.code!;
    const kept = { record: record.id, device: record.label, files, commits, ref: backupRef(record.id) };
    const state = (here && await heldState(workspace, here.held))?.work ?? await tipOf(workspace, kept.ref);
    const found = state ? { state } : await fetchState(workspace, record, remote);
    if ("state" in found) {
      await keepBackups(workspace, [[kept.ref, found.state]], workspace.now());
      backups.push(kept);
    } else if (!dismissed.includes(record.id)) {
      problems.push({ code: "code_not_kept", message: cannotKeep(kept, found.why) });
    }
  }
  return { backups, problems };
}

/** The waiting code on the other sides of a fork, which ends too when the work ends after `last`. */
export function codeOfOtherSides({ graph, lines, trust }: Snapshot, last: RecordSummary | undefined): RecordSummary[] {
  const line = last && lines.byId.get(last.line);
  if (!line) return [];
  const sides = new Set<string>();
  for (const head of [...line.live, ...line.passedOver]) graph.collect(head, sides);
  const own = graph.collect(last);
  return waitingCode(graph, trust).filter((record) =>
    sides.has(record.id) && !own.has(record.id) && isReadable(record)
  );
}

/** Saves all the code that would be removed if the work ended after `last`. */
export function backUpUntakenCode(
  workspace: WithStore,
  snapshot: Snapshot,
  last: RecordSummary | undefined,
  remote?: string,
): ReturnType<typeof backUpCodeOf> {
  const ending = [...codeEndingWith(snapshot.graph, workspace.trust, last), ...codeOfOtherSides(snapshot, last)];
  return backUpCodeOf(workspace, snapshot, ending, remote);
}

/** Refuses to end any of the work unless all its code is safe. Publishing checks too, but after the task is closed. */
export async function backUpBeforeEnding(
  workspace: WithStore,
  snapshot: Snapshot,
  lasts: (RecordSummary | undefined)[],
  remote?: string,
): Promise<void> {
  const problems: Problem[] = [];
  for (const last of lasts) problems.push(...(await backUpUntakenCode(workspace, snapshot, last, remote)).problems);
  if (problems.length === 0) return;
  const { code, message } = refusal(problems, "The work was not ended");
  throw new Failure("declined", code, message);
}
