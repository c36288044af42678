// Gathers where this branch's work stands. It uses no network.
import { handoverStatus, nextCommand } from "../../core/briefing/status.ts";
import type { Status } from "../../core/results/status.ts";
import { minutesSince } from "../../core/time.ts";
import { QUOTED_TEXT } from "../../core/wording/trust.ts";
import type { Environment } from "../../host/environment.ts";
import { unpushedCommits } from "../../host/git/commits.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { currentEpisode } from "../../host/state/episodes.ts";
import { LenientReader } from "../../host/state/lenient-reader.ts";
import { ownRemote } from "../../host/store/destination.ts";
import { gatherFacts } from "../briefing/gather.ts";
import { type KeptBack, keptFrom } from "../clone/kept-back.ts";
import { openClone } from "../clone/open-clone.ts";
import { devicesLeftOut } from "../clone/privacy.ts";
import { readSnapshot, type Snapshot } from "../clone/snapshot.ts";
import { lockedView, waitingRecords } from "../clone/views.ts";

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
