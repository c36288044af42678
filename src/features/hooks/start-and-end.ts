// Turns an agent's start and end hooks into the start and end of an episode.
import type { Reach } from "../../core/briefing/phrases.ts";
import { asFailure } from "../../core/failure.ts";
import { describeNews } from "../../core/people/news.ts";
import { lines } from "../../core/text.ts";
import { exists } from "../../host/files.ts";
import { emptiedWorktree } from "../../host/git/lost-worktrees.ts";
import { gitDirectoryOf } from "../../host/git/worktrees.ts";
import { forgetSessionPlaces } from "../../host/session-places.ts";
import { isHandsOff } from "../../host/settings/personal.ts";
import { withWorkspace } from "../../workspace/open.ts";
import type { ArrivalProgress } from "../../workspace/state/arrival.ts";
import { takeNews } from "../../workspace/trust/people.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { reachOf } from "../briefing/reach.ts";
import { startAutoSync } from "../sync/background.ts";
import { markOffersKnown, savedOffers } from "./announce-offers.ts";
import { asCaller, type Call, type Effect } from "./call.ts";
import { receiveEvent } from "./events.ts";

/**
 * Saves the agent's environment for its MCP server. A failure is ignored, because the server then refuses to publish
 * and says why.
 */
async function saveForServer({ workspace, provider }: Call): Promise<void> {
  if (!provider.mcpClient?.cutsEnvironment) return;
  const { saveAgentEnvironment } = await import("../../host/agent-environment.ts");
  await saveAgentEnvironment(provider.name, workspace.variables, workspace.top, workspace.now()).catch(() => {});
}

/** A step of the hands-off start. If one fails, the briefing is given without the fetch. */
async function ofArrival<T>(
  { workspace }: Call,
  step: (arrival: typeof import("./await-arrival.ts")) => Promise<T>,
): Promise<T | undefined> {
  try {
    return isHandsOff(workspace.config) ? await step(await import("./await-arrival.ts")) : undefined;
  } catch (error) {
    workspace.terminal.notice(`majordomus: ${asFailure(error).message}`);
    return undefined;
  }
}

const MOST_NEWS = 3;

/** It is added last, since a briefing may be made twice and the news is told once. The rest waits for `status`. */
async function withNews({ workspace }: Call, { command }: Reach, briefing: string): Promise<string> {
  const news = await takeNews(workspace.variables, MOST_NEWS) ?? [];
  return news.length > 0
    ? `${lines(briefing.trimEnd(), news.map((one) => `Tell the user: ${describeNews(one, command)}`))}\n`
    : briefing;
}

export async function startHook(call: Call): Promise<Effect> {
  // Read before the briefing is made, so that an offer which lands meanwhile is announced twice rather than never.
  const offers = savedOffers(call.workspace.state);
  const reach = reachOf(call.workspace, call.provider);
  // The environment is saved while the episode waits for git.
  const saving = saveForServer(call);
  let before: ArrivalProgress | undefined;
  // Not before the episode is open, or the handover derived for an abandoned one would look newer than the one resumed.
  const beforeBriefing = async (): Promise<void> => {
    await saving;
    before = await ofArrival(call, ({ startArrival }) => startArrival(call));
  };
  const event = { ...asCaller(call), event: "start", reason: call.reason, reach, beforeBriefing } as const;
  const [{ briefing }] = await Promise.all([receiveEvent(call.workspace, event), saving]);
  const arrived = before && await ofArrival(call, ({ briefAfterArrival }) => briefAfterArrival(call, before!));
  if (arrived) return { context: await withNews(call, reach, arrived) };
  // The briefing is still given when the state cannot be written.
  if (briefing) await markOffersKnown(call, offers).catch(() => {});
  await startAutoSync(call.workspace, "start");
  return { context: briefing && await withNews(call, reach, briefing) };
}

async function endHere(call: Call): Promise<Effect> {
  const { workspace, reason, provider } = call;
  const orderly = Array.isArray(provider.orderly) ? provider.orderly.includes(reason ?? "") : provider.orderly;
  const { handover } = await receiveEvent(workspace, { ...asCaller(call), event: "end", orderly, reason });
  await startAutoSync(workspace, "end");
  return { handover };
}

/** Ends the session in the other checkouts that it has worked in, and forgets them. */
export async function endElsewhere(call: Call): Promise<void> {
  const endThere = async (workspace: Workspace): Promise<unknown> =>
    await emptiedWorktree(workspace) ?? endHere({ ...call, workspace });
  const present = call.earlier.filter((top) => exists(gitDirectoryOf(top)));
  await Promise.all(present.map((directory) => withWorkspace({ ...call.workspace, directory }, endThere)));
  forgetSessionPlaces(call.workspace.variables, call.key, call.workspace.now());
}

export async function endHook(call: Call): Promise<Effect> {
  const [written] = await Promise.all([endHere(call), endElsewhere(call)]);
  return written;
}
