// Gathers where the work stands, for this branch and for the whole store. It uses no network.
import { minutesSince } from "../../core/time.ts";
import { QUOTED_TEXT } from "../../core/trust.ts";
import { DETACHED } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { unpushedCommits } from "../../host/git/commits.ts";
import { readPlace } from "../../host/git/repository.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { trackingRef } from "../../host/store/refs.ts";
import { currentEpisode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { ownRemote } from "../../workspace/store/destination.ts";
import { openClone } from "../../workspace/store/open.ts";
import { diagnosticsOf, readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { gatherFacts } from "../briefing/gather.ts";
import { unpublishedHandover } from "../leave/saved-handover.ts";
import { lineViews, lockedView, resumable, storeView, waitingRecords } from "../offers/views.ts";
import { devicesLeftOut } from "../privacy/clone.ts";
import { type KeptBack, keptDiagnostics, keptFrom } from "../sync/kept-back.ts";
import { handoverStatus, nextCommand } from "./decide.ts";
import type { Status, StoreStatus } from "./results.ts";

const LISTED = 10;

async function readStore(
  env: Environment,
  reader: LenientReader,
): Promise<{ snapshot: Snapshot; kept?: KeptBack; leftOut?: string[] }> {
  const clone = await openClone(env);
  const snapshot = await readSnapshot(clone);
  // A setting may have made the clone private since the last sync, and only a record in clear is held back for that.
  const hasPlain = clone.hasRemote && [...snapshot.local.records.values()].some(({ readers }) => !readers);
  const kept = hasPlain ? await reader.attempt(async () => keptFrom(clone, snapshot, await ownRemote(env))) : undefined;
  return { snapshot, kept, leftOut: devicesLeftOut(clone, snapshot) };
}

export async function readStatus(env: Environment): Promise<Status> {
  const checkout = await env.checkout();
  const reader = new LenientReader();
  const episode = currentEpisode(checkout.state, env.variables)?.id;
  const [facts, stored, commits] = await Promise.all([
    readPolicy(checkout).then((policy) => gatherFacts(env, { episode, policy, reader })),
    checkout.head ? reader.attempt(() => readStore(env, reader)) : undefined,
    unpushedCommits(checkout.git, checkout.head),
  ]);
  const { snapshot, kept, leftOut } = stored ?? {};
  const offers = snapshot ? waitingRecords(snapshot) : [];
  const here = offers.filter(({ branch }) => branch === checkout.branch);
  const status = {
    branch: checkout.branch,
    rebasing: checkout.rebasedFrom !== undefined,
    task: facts.task?.outcome === "active" ? facts.task.title : undefined,
    caution: facts.handover && QUOTED_TEXT,
    handover: handoverStatus(facts),
    questions: facts.questions,
    waiting: [...new Set([...here, ...offers])].slice(0, LISTED).map((record) => snapshot!.view(record)),
    locked: snapshot && lockedView(snapshot),
    left_out: leftOut,
    held_back: kept?.heldBack.length ? kept.heldBack : undefined,
    waiting_total: offers.length,
    synced_minutes_ago: minutesSince(snapshot?.state.last_sync?.at, env.now()),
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

export async function storeStatus(env: Environment): Promise<StoreStatus> {
  const [clone, remote] = await Promise.all([openClone(env), ownRemote(env)]);
  const { checkout, repository } = clone;
  const [snapshot, changed, place] = await Promise.all([
    readSnapshot(clone),
    checkout ? checkout.changes.paths() : [],
    checkout ?? readPlace(repository.git),
  ]);
  const seen = remote === undefined ? undefined : await clone.store.at(trackingRef(remote));
  const kept = await keptFrom(clone, snapshot, remote);
  const store = storeView(snapshot.local, remote, seen, kept.ids);
  const offers = resumable(snapshot);
  const next = [
    checkout && unpublishedHandover(checkout, snapshot.state) && "publish",
    store.sync !== "in_sync" && store.sync !== "no_remote" && "sync",
    offers.length > 0 && "plan",
  ];
  return {
    repository: clone.identity,
    device: clone.key?.device ?? null,
    branch: place.branch ?? DETACHED,
    head: place.head,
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
