// Measures how full an agent's context window is, and asks once in each window for a handover.
import { readUsage } from "../../agents/transcript.ts";
import { fillLine, handoverRequest } from "../../core/briefing/context-window.ts";
import type { SharedSettings } from "../../core/settings/defaults.ts";
import { readDeclarations, readPolicy } from "../../host/settings/files.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { changeSession, readSession } from "../../workspace/state/agent-sessions.ts";
import { entriesOf, episodeOf } from "../../workspace/state/episodes.ts";
import { authoredIn } from "../../workspace/state/notes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { reachOf } from "../briefing/reach.ts";
import { asCaller, type Call } from "./call.ts";

/** Undefined when the fill is unknown. */
export async function measureFill(call: Call): Promise<{ used: number; usable: number; line: number } | undefined> {
  const { workspace, provider: { gauge } } = call;
  const { top, variables } = workspace;
  if (!gauge) return undefined;
  const settings = (await readDeclarations(workspace)).shared.fill;
  const usage = readUsage(call, gauge, { top, variables, window: settings.window });
  return usage && { ...usage, line: fillLine(usage.usable, settings) };
}

export async function asksBeforeFull(workspace: Workspace): Promise<boolean> {
  return isSwitchedOn(workspace.config, "askBeforeFull", (await readPolicy(workspace)).handoverOnFill);
}

/** The settings for how full the window may get. Undefined when the agent will not be asked in this window. */
export async function fillToWatch({ workspace, provider, key }: Call): Promise<SharedSettings["fill"] | undefined> {
  const isWatched = provider.gauge && await asksBeforeFull(workspace) && !readSession(workspace.state, key).asked;
  return isWatched ? (await readDeclarations(workspace)).shared.fill : undefined;
}

/** The newest handover that the worker itself wrote in this session's episode. */
function ownHandover(call: Call): string | undefined {
  const { workspace } = call;
  const episode = episodeOf(workspace, asCaller(call));
  for (const entry of episode ? entriesOf(workspace.state, episode.id) : []) {
    const note = authoredIn(workspace, "handover", entry);
    if (note) return note.name;
  }
  return undefined;
}

/** After a compaction the agent may be asked again, and a handover from before it does not count as an answer. */
export async function openWindow(call: Call): Promise<void> {
  await changeSession(call.workspace.state, call.key, { asked: false, earlier_handover: ownHandover(call) });
}

/** Asks for a handover once the window is nearly full. Never at a prompt, where the user has asked for other work. */
export async function requestHandover(call: Call): Promise<string | undefined> {
  const { workspace, key } = call;
  if (call.moment === "prompt" || call.continued || !call.provider.gauge) return undefined;
  if (!await asksBeforeFull(workspace) || readSession(workspace.state, key).asked) return undefined;
  const fill = await measureFill(call);
  if (!fill || fill.used < fill.line) return undefined;
  const before = await changeSession(workspace.state, key, { asked: true });
  const written = ownHandover(call);
  if (before.asked || written && written !== before.earlier_handover) return undefined;
  return handoverRequest(fill.used, fill.usable, reachOf(workspace, call.provider));
}
