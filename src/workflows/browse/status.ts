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
import { gatherFacts } from "../briefing/gather.ts";
import { openClone } from "../clone/open-clone.ts";
import { readSnapshot } from "../clone/snapshot.ts";
import { lockedView, waitingRecords } from "../clone/views.ts";

const LISTED = 10;

export async function readStatus(env: Environment): Promise<Status> {
  const checkout = await env.checkout();
  const reader = new LenientReader();
  const episode = currentEpisode(checkout.state, env.variables)?.id;
  const [facts, snapshot, commits] = await Promise.all([
    readPolicy(checkout).then((policy) => gatherFacts(env, { episode, policy, reader })),
    checkout.head ? reader.attempt(async () => readSnapshot(await openClone(env))) : undefined,
    unpushedCommits(checkout.git, checkout.head),
  ]);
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
    waiting_total: offers.length,
    synced_minutes_ago: minutesSince(snapshot?.state.last_sync?.at, env.now()),
    unsent: { handover: facts.travel.unpublished, records: facts.travel.pending, commits, files: facts.changed.length },
    problems: reader.problems,
  };
  return { ...status, next: nextCommand(status) };
}
