// Measures how full an agent's context window is, and asks once in each window for a handover.
import { readUsage } from "../../agents/transcript.ts";
import { fillLine, handoverRequest } from "../../core/briefing/context-window.ts";
import type { SharedSettings } from "../../core/settings/defaults.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { typedCommand } from "../../host/launcher.ts";
import { readDeclarations, readPolicy } from "../../host/settings/files.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { entriesOf, isEpisodeOf, openEpisodes } from "../../workspace/state/episodes.ts";
import { authoredIn } from "../../workspace/state/notes.ts";
import { noteTold, readTold } from "../../workspace/state/told.ts";
import type { Call } from "./call.ts";

/** Undefined when the fill is unknown. */
export async function measure(call: Call): Promise<{ used: number; usable: number; line: number } | undefined> {
  const { env: { variables, repository }, top, provider: { gauge } } = call;
  if (!gauge) return undefined;
  const settings = (await readDeclarations(await repository())).shared.fill;
  const usage = readUsage(call, gauge, { top, variables, window: settings.window });
  return usage && { ...usage, line: fillLine(usage.usable, settings) };
}

export async function asksBeforeFull(env: Environment): Promise<boolean> {
  const [config, policy] = await Promise.all([env.config(), env.repository().then(readPolicy)]);
  return isSwitchedOn(config, "askBeforeFull", policy.handoverOnFill);
}

/** The settings of the fill, while the agent may yet be asked in this window. */
export async function fillToWatch({ env, provider, glance, key }: Call): Promise<SharedSettings["fill"] | undefined> {
  const isWatched = provider.gauge && await asksBeforeFull(env) && !readTold(glance, key).asked;
  return isWatched ? (await readDeclarations(await env.repository())).shared.fill : undefined;
}

/** The newest handover that the worker itself wrote in this session's episode. */
function ownHandover(checkout: Checkout, { provider, session }: Call): string | undefined {
  const episode = openEpisodes(checkout.state).find((open) =>
    isEpisodeOf(open, { provider: provider.name, providerSession: session })
  );
  for (const entry of episode ? entriesOf(checkout.state, episode.id) : []) {
    const note = authoredIn(checkout, "handover", entry);
    if (note) return note.name;
  }
  return undefined;
}

export async function openWindow(call: Call): Promise<void> {
  const checkout = await call.env.checkout();
  await noteTold(checkout.state, call.key, { asked: false, earlier_handover: ownHandover(checkout, call) });
}

/** The request, when this is the moment for it. A new prompt is not: the user has just asked for something else. */
export async function requestHandover(call: Call): Promise<string | undefined> {
  const { env, key } = call;
  if (call.moment === "prompt" || call.continued || !call.provider.gauge) return undefined;
  if (!await asksBeforeFull(env) || readTold(call.glance, key).asked) return undefined;
  const fill = await measure(call);
  if (!fill || fill.used < fill.line) return undefined;
  const checkout = await env.checkout();
  const before = await noteTold(checkout.state, key, { asked: true });
  const written = ownHandover(checkout, call);
  if (before.asked || written && written !== before.earlier_handover) return undefined;
  return handoverRequest(fill.used, fill.usable, typedCommand(env.variables));
}
