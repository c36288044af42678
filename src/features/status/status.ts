// Gathers where the work stands, for this branch and for the whole store, and decides which command comes next. It uses no network.
import { commandFor } from "../../core/advice.ts";
import { type BriefingFacts, isOvertaken } from "../../core/briefing/facts.ts";
import { readSections } from "../../core/handover/sections.ts";
import { short } from "../../core/text.ts";
import { minutesSince } from "../../core/time.ts";
import { QUOTED_TEXT } from "../../core/trust.ts";
import { unpushedCommits } from "../../host/git/commits.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { currentEpisode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { unpublishedHandover } from "../../workspace/state/resolution.ts";
import { ownRemote } from "../../workspace/store/destination.ts";
import { hasRemote, openStore, type WithStore } from "../../workspace/store/open.ts";
import { diagnosticsOf, readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { DETACHED, type Workspace } from "../../workspace/workspace.ts";
import { gatherFacts } from "../briefing/gather.ts";
import { lineViews, lockedView, resumable, storeView, waitingRecords } from "../offers/views.ts";
import { devicesLeftOut } from "../privacy/clone.ts";
import { type KeptBack, keptDiagnostics, keptFrom } from "../sync/kept-back.ts";
import type { Status, StoreStatus } from "./results.ts";

const LISTED = 10;

async function readStore(
  workspace: WithStore,
  reader: LenientReader,
): Promise<{ snapshot: Snapshot; kept?: KeptBack; leftOut?: string[] }> {
  const snapshot = await readSnapshot(workspace);
  // A setting may have made the clone private since the last sync, and only a record in clear is held back for that.
  const hasPlain = hasRemote(workspace) && [...snapshot.local.records.values()].some(({ readers }) => !readers);
  const kept = hasPlain
    ? await reader.attempt(async () => keptFrom(workspace, snapshot, ownRemote(workspace)))
    : undefined;
  return { snapshot, kept, leftOut: devicesLeftOut(workspace, snapshot) };
}

export async function readWorkStatus(workspace: Workspace): Promise<Status> {
  const reader = new LenientReader();
  const episode = currentEpisode(workspace)?.id;
  const [facts, stored, commits] = await Promise.all([
    readPolicy(workspace).then((policy) => gatherFacts(workspace, { episode, policy, reader })),
    workspace.head ? reader.attempt(async () => readStore(await openStore(workspace), reader)) : undefined,
    unpushedCommits(workspace.git, workspace.head),
  ]);
  const { snapshot, kept, leftOut } = stored ?? {};
  const offers = snapshot ? waitingRecords(snapshot) : [];
  const here = offers.filter(({ branch }) => branch === workspace.branch);
  const status = {
    branch: workspace.branch,
    rebasing: workspace.rebasedFrom !== undefined,
    task: facts.task?.outcome === "active" ? facts.task.title : undefined,
    caution: facts.handover && QUOTED_TEXT,
    handover: handoverStatus(facts),
    questions: facts.questions,
    waiting: [...new Set([...here, ...offers])].slice(0, LISTED).map((record) => snapshot!.view(record)),
    locked: snapshot && lockedView(snapshot),
    left_out: leftOut,
    held_back: kept?.heldBack.length ? kept.heldBack : undefined,
    waiting_total: offers.length,
    synced_minutes_ago: minutesSince(snapshot?.state.last_sync?.at, workspace.now()),
    unsent: {
      handover: facts.travel.unpublished,
      records: kept?.pending ?? facts.travel.pending,
      commits,
      files: facts.changed.length,
    },
    problems: reader.problems,
  };
  return { ...status, next: nextCommand(status) };
}

export async function storeStatus(workspace: WithStore): Promise<StoreStatus> {
  const remote = ownRemote(workspace);
  const [snapshot, changed] = await Promise.all([
    readSnapshot(workspace),
    workspace.isBare ? [] : workspace.changes.paths(),
  ]);
  const seen = remote === undefined ? undefined : await workspace.store.at(trackingRef(remote));
  const kept = await keptFrom(workspace, snapshot, remote);
  const store = storeView(snapshot.local, remote, seen, kept.ids);
  const offers = resumable(snapshot);
  const next = [
    !workspace.isBare && unpublishedHandover(workspace, snapshot.state) && "publish",
    store.sync !== "in_sync" && store.sync !== "no_remote" && "sync",
    offers.length > 0 && "plan",
  ];
  return {
    repository: workspace.identity,
    device: workspace.key?.device ?? null,
    branch: workspace.branch ?? DETACHED,
    head: workspace.head,
    working_tree: changed.length > 0 ? "dirty" as const : "clean" as const,
    position: snapshot.position,
    store,
    last_sync: snapshot.state.last_sync,
    lines: lineViews(snapshot),
    resumable: offers,
    diagnostics: [...keptDiagnostics(kept), ...diagnosticsOf(snapshot)],
    next: next.flatMap((name) => name ? `majordomus continuity ${name}` : []),
  };
}

export function handoverStatus({ handover, travel, isDone }: BriefingFacts): Status["handover"] {
  if (!handover) return null;
  const { withheld, history, body, device, derived, trust, age_minutes } = handover.record;
  const { objective, next_action } = readSections(body);
  const origin = { device, derived: derived || undefined, trust, age_minutes };
  if (withheld) return { state: "withheld", ...origin };
  if (isOvertaken(travel)) return { state: travel.movedOn ? "moved_on" : "done", objective, ...origin };
  if (isDone || history) return { state: isDone ? "done" : "stale", objective, ...origin };
  return { state: "current", objective, next_action, ...origin };
}

/** Work that waits on this branch comes first, since publishing before taking it up would fork the line. */
export function nextCommand(status: Omit<Status, "next">): string[] {
  const { branch, handover, waiting: [first], unsent } = status;
  if (status.rebasing) return ["git status"];
  if (first && first.branch === branch || handover?.state === "moved_on") return ["majordomus arrive"];
  if (unsent.handover) return ["majordomus leave"];
  if (unsent.records > 0) return ["majordomus sync"];
  if (handover?.state === "current") return ["majordomus leave"];
  if (first) return [commandFor({ do: "resume", record: short(first.id) }, "arrive")];
  return status.synced_minutes_ago === undefined ? ["majordomus arrive"] : [];
}
