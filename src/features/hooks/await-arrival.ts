// The hook's part of a hands-off start. The background fetches and resumes; a start waits a little for it, and when
// that is not enough a later turn gives the result.
import {
  describeArrival,
  describeLateArrival,
  describeLateResume,
  describeResumeByOther,
  STILL_FETCHING,
} from "../../core/briefing/arrival.ts";
import type { Opening } from "../../core/briefing/phrases.ts";
import type { Arrival } from "../../core/plan/auto-resume.ts";
import { typedCommand } from "../../host/launcher.ts";
import { pause } from "../../host/lock.ts";
import { refreshConfig, refreshHead } from "../../workspace/open.ts";
import { type AgentSession, changeSession, readSession } from "../../workspace/state/agent-sessions.ts";
import { type ArrivalProgress, readProgress } from "../../workspace/state/arrival.ts";
import { episodeOf } from "../../workspace/state/episodes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { briefing } from "../briefing/briefing.ts";
import { reachOf } from "../briefing/reach.ts";
import { AUTO_SYNC_LIMIT_MS, startAutoSync } from "../sync/background.ts";
import { judgeWaiting, markOffersKnown, savedOffers } from "./announce-offers.ts";
import { asCaller, type Call } from "./call.ts";

/** The wait for each stage. Each of the last three may connect to the remote, and only the first of those always does. */
const STAGE_MS = 3_000;
/** Agents give a hook ten seconds, and a busy machine needs up to three for the rest of a start. */
const WHOLE_MS = 6_000;
const POLL_MS = 8;

async function waitForRound(workspace: Workspace, after: number): Promise<ArrivalProgress | undefined> {
  const began = performance.now();
  let seen = { stage: "starting", at: began };
  for (;; await pause(POLL_MS)) {
    const [progress, now] = [readProgress(workspace), performance.now()];
    const stage = progress.round > after ? progress.stage : "starting";
    if (stage === "done") return progress;
    if (stage !== seen.stage) seen = { stage, at: now };
    if (now - seen.at > STAGE_MS || now - began > WHOLE_MS) return undefined;
  }
}

async function briefAgain(call: Call, opening: Opening, wasTaken = false): Promise<string> {
  const { workspace } = call;
  // Another process took the code, so the files, HEAD and refs that this one has read are out of date.
  if (wasTaken) await refreshConfig(workspace).then(() => refreshHead(workspace));
  const offers = savedOffers(workspace.state);
  const episode = episodeOf(workspace, asCaller(call))?.id;
  const text = await briefing(workspace, { episode, reach: reachOf(workspace, call.provider), opening });
  await markOffersKnown(call, offers);
  return text;
}

/** Starts the fetch, and gives the progress from before it. Undefined when the background could not be started. */
export async function startArrival({ workspace }: Call): Promise<ArrivalProgress | undefined> {
  const before = readProgress(workspace);
  return await startAutoSync(workspace, "arrival") ? before : undefined;
}

/** The briefing as it stands after that fetch. */
export async function briefAfterArrival(call: Call, { round, last_resumed }: ArrivalProgress): Promise<string> {
  const { workspace, key } = call;
  const progress = await waitForRound(workspace, round);
  const awaits = progress ? undefined : { round, last_resumed, until: workspace.now().getTime() + AUTO_SYNC_LIMIT_MS };
  await changeSession(workspace.state, key, {
    awaits,
    last_resumed: (progress ? progress.last_resumed : last_resumed) ?? "",
  });
  if (!progress) return briefAgain(call, STILL_FETCHING);
  const { arrival } = progress;
  return briefAgain(call, describeArrival(arrival, typedCommand(workspace.variables)), arrival.taken !== undefined);
}

/** The briefing as it stands now, with what came of the fetch at the session's start. */
export function briefAfterStart(call: Call): Promise<string> {
  const { workspace, key } = call;
  const { awaits, last_resumed } = readSession(workspace.state, key);
  if (awaits) return briefAgain(call, STILL_FETCHING);
  const hasFetched = last_resumed !== undefined;
  const { arrival } = readProgress(workspace);
  return briefAgain(call, describeArrival(hasFetched ? arrival : {}, typedCommand(workspace.variables)), hasFetched);
}

/**
 * A prompt may follow a slow start at once, as when it is given on the command line. No code is taken under an agent at
 * work, so the turn begins only after another short wait.
 */
export async function awaitBeforePrompt(
  { workspace }: Call,
  { round, until }: NonNullable<AgentSession["awaits"]>,
): Promise<void> {
  if (workspace.now().getTime() >= until || !await waitForRound(workspace, round)) return;
  await refreshConfig(workspace);
  await refreshHead(workspace);
}

/** Says once what came of the fetch that a start left running. Undefined while that goes on. */
export async function announceArrival(
  call: Call,
  awaits: NonNullable<AgentSession["awaits"]>,
): Promise<string | undefined> {
  const { workspace, key } = call;
  const progress = readProgress(workspace);
  const isDone = progress.round > awaits.round && progress.stage === "done";
  if (!isDone && workspace.now().getTime() < awaits.until) return undefined;
  const before = await changeSession(workspace.state, key, {
    awaits: undefined,
    last_resumed: progress.last_resumed ?? "",
  });
  // Another hook of this session has announced it meanwhile.
  if (!before.awaits) return undefined;
  const arrival: Arrival = isDone ? progress.arrival : { failure: "The fetch was cut short, or took too long." };
  const command = typedCommand(workspace.variables);
  // Something was resumed, perhaps by the fetch that another session started, so the first briefing is out of date.
  if (progress.last_resumed !== awaits.last_resumed) {
    return describeLateResume(await briefAgain(call, describeArrival(arrival, command), true));
  }
  const held = arrival.held?.record;
  const waiting = held ? await judgeWaiting(call, [held]).then(({ waiting }) => waiting, () => []) : [];
  // Any other offer, or this one if it could not be judged, is announced at the next turn in the usual way.
  const isTold = ({ record }: { record: string }): boolean => record === held;
  if (waiting.some(isTold)) await markOffersKnown(call, savedOffers(workspace.state).filter(isTold));
  return describeLateArrival(arrival, waiting, command);
}

/** Briefs a session again, once, when the start of another in this checkout has brought newer work. */
export async function announceResume(call: Call): Promise<string | undefined> {
  const { last_resumed = "" } = readProgress(call.workspace);
  const before = await changeSession(call.workspace.state, call.key, { last_resumed });
  if (before.last_resumed === last_resumed) return undefined;
  return describeResumeByOther(await briefAgain(call, { lines: [] }, true));
}
