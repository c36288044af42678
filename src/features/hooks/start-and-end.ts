// Turns an agent's start and end hooks into the start and end of an episode.
import { asFailure } from "../../core/failure.ts";
import { typedCommand } from "../../host/launcher.ts";
import { isHandsOff } from "../../host/settings/personal.ts";
import { startAutoSync } from "../sync/background.ts";
import { savedOffers, tellOffers } from "./announce-offers.ts";
import { type Call, type Effect, origin } from "./call.ts";
import { receiveEvent } from "./events.ts";

/**
 * Notes the agent's environment for its MCP server. A failure is ignored, because the server then refuses to publish
 * and says why.
 */
async function saveForServer({ workspace, provider }: Call): Promise<void> {
  if (!provider.mcpClient?.cutsEnvironment) return;
  const { saveAgentEnvironment } = await import("../../host/agent-environment.ts");
  await saveAgentEnvironment(provider.name, workspace.variables, workspace.top, workspace.now()).catch(() => {});
}

/**
 * With hands-off on, the briefing after a fetch. The episode is opened first, so that what an abandoned one left is
 * never taken for work that came after the resume.
 */
async function withArrival(call: Call): Promise<string | undefined> {
  try {
    if (!isHandsOff(call.workspace.config)) return undefined;
    return await (await import("./await-arrival.ts")).briefAfterArrival(call);
  } catch (error) {
    call.workspace.terminal.notice(`majordomus: ${asFailure(error).message}`);
    return undefined;
  }
}

export async function start(call: Call): Promise<Effect> {
  // Read first: an offer that lands while the briefing is made is better said twice than never.
  const offers = savedOffers(call.workspace.state);
  const command = typedCommand(call.workspace.variables);
  // The note is made while the briefing waits for git.
  const [{ briefing }] = await Promise.all([
    receiveEvent(call.workspace, { ...origin(call), event: "start", reason: call.reason, command }),
    saveForServer(call),
  ]);
  const arrived = briefing && await withArrival(call);
  if (arrived) return { context: arrived };
  // A briefing is worth giving from a checkout that cannot be written to.
  if (briefing) await tellOffers(call, offers).catch(() => {});
  await startAutoSync(call.workspace, "start");
  return { context: briefing };
}

export async function end(call: Call): Promise<Effect> {
  const { workspace, reason, provider } = call;
  const orderly = Array.isArray(provider.orderly) ? provider.orderly.includes(reason ?? "") : provider.orderly;
  const { handover } = await receiveEvent(workspace, { ...origin(call), event: "end", orderly, reason });
  await startAutoSync(workspace, "end");
  return { handover };
}
