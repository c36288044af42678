// An agent's context window: how full it is, and the one request for a handover that each window brings.
import { resolve } from "node:path";
import { fillLine, handoverRequest } from "../../core/local/fill.ts";
import type { Checkout } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { typedCommand } from "../../host/launcher.ts";
import { readDeclarations, readPolicy } from "../../host/settings/files.ts";
import { entriesOf, isEpisodeOf, openEpisodes } from "../../host/state/episodes.ts";
import { authoredIn } from "../../host/state/notes.ts";
import { noteTold, readTold } from "../../host/state/told.ts";
import { readFill } from "../../providers/transcript.ts";
import type { Call } from "./call.ts";

/** Undefined when the fill is unknown. */
export async function measure(call: Call): Promise<{ used: number; usable: number; line: number } | undefined> {
  const { env, transcript, provider: { gauge } } = call;
  const fill = gauge && transcript ? readFill(resolve(env.directory, transcript), gauge, env.variables) : undefined;
  if (!fill) return undefined;
  const settings = (await readDeclarations(await env.repository())).shared.fill;
  const usable = (settings.window || fill.window) * (gauge?.usable ?? 1);
  return usable > 0 ? { used: fill.used, usable, line: fillLine(usable, settings) } : undefined;
}

export async function asksBeforeFull(env: Environment): Promise<boolean> {
  const [config, policy] = await Promise.all([env.config(), env.repository().then(readPolicy)]);
  return config.isOn("majordomus.askbeforefull", policy.handoverOnFill);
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
