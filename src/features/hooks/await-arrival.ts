// The hook's part of a hands-off start. The background fetches and resumes; a start waits a little for it, and when
// that is not enough a later turn gives the result.
import { describeArrival, describeLateArrival, STILL_FETCHING } from "../../core/briefing/arrival.ts";
import type { Opening } from "../../core/briefing/phrases.ts";
import { createEnvironment } from "../../host/environment.ts";
import { typedCommand } from "../../host/launcher.ts";
import { pause } from "../../host/lock.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { type Progress, readProgress } from "../../workspace/state/arrival.ts";
import { noteTold, type Told } from "../../workspace/state/told.ts";
import { briefing } from "../briefing/briefing.ts";
import { episodeOf } from "../sessions/open.ts";
import { AUTO_SYNC_LIMIT_MS, startAutoSync } from "../sync/background.ts";
import { savedOffers, tellOffers } from "./announce-offers.ts";
import { type Call, origin } from "./call.ts";

/** For each stage: the background's start, the fetch and the resume. On most machines only the fetch takes any time. */
const STAGE_MS = 3_000;
/** Agents give a hook ten seconds. */
const WHOLE_MS = 6_000;
const POLL_MS = 25;

async function waitForRound(state: StateDirectory, after: number): Promise<Progress | undefined> {
  const began = performance.now();
  let seen = { stage: "starting", at: began };
  for (;; await pause(POLL_MS)) {
    const [progress, now] = [readProgress(state), performance.now()];
    const stage = progress.round > after ? progress.stage : "starting";
    if (stage === "done") return progress;
    if (stage !== seen.stage) seen = { stage, at: now };
    if (now - seen.at > STAGE_MS || now - began > WHOLE_MS) return undefined;
  }
}

async function briefAgain(call: Call, opening: Opening): Promise<string> {
  const env = createEnvironment(call.env);
  const { state } = await env.checkout();
  const offers = savedOffers(state);
  const episode = episodeOf(state, origin(call))?.id;
  const text = await briefing(env, { episode, command: typedCommand(env.variables), opening });
  await tellOffers(call, offers);
  return text;
}

/** The briefing as it stands after the fetch. Undefined when the background could not be started. */
export async function briefAfterArrival(call: Call): Promise<string | undefined> {
  const { env, key } = call;
  const { state } = await env.checkout();
  const { round, last_resumed } = readProgress(state);
  if (!await startAutoSync(env, "arrival")) return undefined;
  const progress = await waitForRound(state, round);
  const awaits = progress ? undefined : { round, last_resumed, until: env.now().getTime() + AUTO_SYNC_LIMIT_MS };
  await noteTold(state, key, { awaits });
  return briefAgain(
    call,
    progress ? describeArrival(progress.arrival, typedCommand(env.variables), env.now()) : STILL_FETCHING,
  );
}

/** Says once what came of the fetch that a start left running. Undefined while that goes on. */
export async function announceArrival(call: Call, awaits: NonNullable<Told["awaits"]>): Promise<string | undefined> {
  const { env, key } = call;
  const { state } = await env.checkout();
  const progress = readProgress(state);
  const isDone = progress.round > awaits.round && progress.stage === "done";
  if (!isDone && env.now().getTime() < awaits.until) return undefined;
  if (!(await noteTold(state, key, { awaits: undefined })).awaits) return undefined;
  const arrival = isDone ? progress.arrival : { failure: "The fetch was cut short, or took too long." };
  const command = typedCommand(env.variables);
  // Another window's round may have been the one that resumed.
  if (progress.last_resumed !== awaits.last_resumed) {
    return describeLateArrival(
      arrival,
      command,
      env.now(),
      await briefAgain(call, describeArrival(arrival, command, env.now())),
    );
  }
  // Any other offer is announced at the next turn, in the usual way.
  await tellOffers(call, savedOffers(state).filter(({ record }) => record === progress.arrival.held?.record));
  return describeLateArrival(arrival, command, env.now());
}
