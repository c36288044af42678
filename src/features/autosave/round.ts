// One round of automatic sync: fetch, resume at a hands-off start, save what is new, and push. All that it sends is
// encrypted.
import { asFailure, Failure } from "../../core/failure.ts";
import { type Arrival, chooseCandidate } from "../../core/plan/auto-resume.ts";
import { isDropped } from "../../core/privacy/clearance.ts";
import { isHandsOff } from "../../host/settings/personal.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { refreshConfig, refreshHead } from "../../workspace/open.ts";
import { type ArrivalProgress, readProgress, writeProgress } from "../../workspace/state/arrival.ts";
import { isDerived, isEnding, type Note, notesOnBranch, writtenAt } from "../../workspace/state/notes.ts";
import { resolveNotes, unpublishedHandover } from "../../workspace/state/resolution.ts";
import { ownRemote } from "../../workspace/store/destination.ts";
import { openStore, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { keysOnDefaultBranch } from "../../workspace/trust/current.ts";
import { WithdrawnWords } from "../../workspace/trust/withdrawn-words.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { resumeRecord } from "../arrive/resume.ts";
import { syncFactsOf } from "../briefing/briefing.ts";
import { automaticIntent } from "../leave/intent.ts";
import { publishHandover } from "../leave/publish.ts";
import { deriveHandover } from "../notes/derive.ts";
import { readClearances } from "../privacy/clearances.ts";
import { AUTO_SYNC_LIMIT_MS } from "../sync/background.ts";
import { keptRecords } from "../sync/kept-back.ts";
import type { Synced } from "../sync/results.ts";
import { synchronise } from "../sync/sync.ts";
import { announceClose } from "./announce-close.ts";

async function resumeUnasked(workspace: WithStore): Promise<Arrival> {
  const snapshot = await readSnapshot(workspace);
  if (snapshot.offers.deciding.length === 0) return {};
  const authored = resolveNotes(workspace, "handover", undefined)?.authored;
  const { unpublished } = syncFactsOf(workspace, authored, snapshot.state);
  const candidate = chooseCandidate({
    ...snapshot,
    listed: await keysOnDefaultBranch(workspace, workspace.declarations.authority),
    unpublishedAt: unpublished ? writtenAt(authored!) : undefined,
  });
  if (!candidate) return {};
  const { record: { id: record }, why } = candidate;
  return !why && (await resumeRecord(workspace, { record })).resumed ? { resumed: record } : { held: { record, why } };
}

/**
 * Fetches, resumes what may be resumed unasked, and saves its progress for the hook that waits. It sends nothing, since
 * a push may take minutes. The caller holds the `auto-sync` lock.
 */
async function fetchAndResume(workspace: Workspace): Promise<Synced> {
  const before = readProgress(workspace);
  const report = (stage: ArrivalProgress["stage"], arrival: Arrival = {}): void =>
    writeProgress(workspace, {
      round: before.round + 1,
      stage,
      last_resumed: arrival.resumed ?? before.last_resumed,
      arrival,
    });
  report("fetching");
  try {
    const synced = await synchronise(workspace, { onlyReads: "all" });
    report("fetched");
    // HEAD may have moved while the remote was answering.
    await refreshHead(workspace);
    const arrival = await resumeUnasked(await openStore(workspace));
    report("done", { ...arrival, unreachable: synced.action === "unreachable" ? synced.remote : undefined });
    return synced;
  } catch (error) {
    report("done", { failure: asFailure(error).message });
    throw error;
  }
}

export const AUTO_SYNC_OUTCOMES = ["published", "nothing_new", "kept_local", "refused"] as const;
export type AutoSyncOutcome = typeof AUTO_SYNC_OUTCOMES[number];

function hasMovedOn({ position, lines }: Snapshot): boolean {
  return position !== undefined
    && (lines.byId.get(position.line)?.live.some(({ id }) => id !== position.record) ?? false);
}

const AUTOMATIC = { sender: "automatic" } as const;

/** Whether this branch's last record is one that no automatic sync will send, such as one in clear. */
async function standsOnUnsent(workspace: WithStore, { position, local }: Snapshot): Promise<boolean> {
  const remote = ownRemote(workspace);
  if (position?.via !== "published" || remote === undefined) return false;
  const seen = await workspace.store.at(trackingRef(remote));
  const { ids, addressed } = await keptRecords(workspace, local, { ...AUTOMATIC, remote, seen });
  const { record } = position;
  return ids.has(record) && !addressed.has(record) && !isDropped((await readClearances(workspace)).get(record) ?? []);
}

async function handoverDue(workspace: WithStore, snapshot: Snapshot): Promise<Note | undefined> {
  const [latest] = await standsOnUnsent(workspace, snapshot) ? notesOnBranch(workspace, "handover") : [];
  const note = latest ?? unpublishedHandover(workspace, snapshot.state);
  return note && (await WithdrawnWords.read(workspace)).bars(note) ? deriveHandover(workspace, { always: true }) : note;
}

async function publishLatest(workspace: WithStore, sawRemote: boolean): Promise<AutoSyncOutcome> {
  const snapshot = await readSnapshot(workspace);
  const note = await handoverDue(workspace, snapshot);
  if (!note) return "nothing_new";
  // Commits that follow `done`, such as the merge, are not new work for another machine to take up.
  const authored = resolveNotes(workspace, "handover", undefined)?.authored;
  if (isDerived(note) && authored && isEnding(authored) && note.fields.working_tree === "clean") return "nothing_new";
  // Nobody chose to write a derived handover, so it must never be what forks the work.
  if (isDerived(note) && (!sawRemote || hasMovedOn(snapshot))) return "kept_local";
  try {
    await publishHandover(workspace, await automaticIntent(workspace), note.name);
    return "published";
  } catch (error) {
    if (error instanceof Failure && error.kind === "declined") return "refused";
    throw error;
  }
}

export interface Round {
  outcome: AutoSyncOutcome;
  /** The remote has all that can go. If not, the round is to be tried again. */
  isSettled: boolean;
  /** The remote takes no saves, so a change of files alone is not worth a round. */
  takesOnlyWords?: boolean;
}

async function catchUp(workspace: Workspace, isArrival: boolean): Promise<Round> {
  if (!isArrival) await deriveHandover(workspace);
  const resumes = isArrival && isHandsOff(workspace.config);
  const { action, store, remote } = await (resumes ? fetchAndResume(workspace) : synchronise(workspace, AUTOMATIC));
  if (!resumes) await refreshHead(workspace);
  const outcome = await publishLatest(await openStore(workspace), action !== "unreachable");
  const hasMore = outcome === "published" || resumes && !/^(in_sync|empty)$/.test(store.sync);
  const last = hasMore && action !== "unreachable" ? (await synchronise(workspace, AUTOMATIC)).action : action;
  if (outcome === "nothing_new" && remote !== undefined && action !== "unreachable") {
    await announceClose(await openStore(workspace), remote);
  }
  return { outcome, isSettled: !/^(unreachable|rejected)$/.test(last) };
}

/** An arrival is a session's start with hands-off on, the only round that resumes. */
export function runRound(workspace: Workspace, { isArrival = false } = {}): Promise<Round> {
  const waits = workspace.checkoutState.isLocked("auto-sync");
  return workspace.checkoutState.locked("auto-sync", async () => {
    if (waits) await Promise.all([refreshConfig(workspace), refreshHead(workspace)]);
    return catchUp(workspace, isArrival);
  }, AUTO_SYNC_LIMIT_MS);
}
