// What the session commands do, for work that has no agent hooks.
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { textField } from "../../core/state/fields.ts";
import { minutesSince } from "../../core/time.ts";
import type { Environment } from "../../host/environment.ts";
import type { Variables } from "../../host/git/variables.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { statePath } from "../../host/state-directory.ts";
import { callersIn, currentEpisode, openEpisodes } from "../../workspace/state/episodes.ts";
import { closeEpisode } from "./close.ts";
import type { EpisodeOutcome } from "./envelope.ts";
import { abandonment, episodeOf, openEpisode, withEpisodes } from "./open.ts";

export const OpenEpisodes = v.object({
  current: v.nullable(v.string()),
  episodes: v.array(v.object({
    session_id: v.string(),
    started_at: v.optional(v.string()),
    age_minutes: v.optional(v.number()),
    provider: v.optional(v.string()),
    provider_session: v.optional(v.string()),
    branch: v.optional(v.string()),
    /** Why the next start will close it. */
    stranded: v.optional(v.string()),
  })),
});
export type OpenEpisodes = v.InferOutput<typeof OpenEpisodes>;

/** The variables, with a session that was named by a flag in the place of the one that they name. */
export const variablesNaming = ({ variables }: Environment, session: string | undefined): Variables =>
  session ? { ...variables, MAJORDOMUS_PROVIDER_SESSION: session } : variables;

export async function startSession(
  env: Environment,
  { provider_session }: { provider_session?: string },
): Promise<{ session_id: string; path: string; opened: boolean }> {
  const checkout = await env.checkout();
  const [changed, policy] = await Promise.all([checkout.changes.paths(), readPolicy(checkout)]);
  const [caller = {}] = callersIn(variablesNaming(env, provider_session));
  const { episode, isNew } = await openEpisode(env, { caller, policy, changed });
  return { session_id: episode.id, path: statePath(episode.file), opened: isNew };
}

export async function listSessions(
  env: Environment,
  { provider_session }: { provider_session?: string },
): Promise<OpenEpisodes> {
  const { state } = await env.checkout();
  const episodes = openEpisodes(state).map((episode) => {
    const field = (key: string): string | undefined => textField(episode.fields, key);
    return {
      session_id: episode.id,
      started_at: field("started_at"),
      age_minutes: minutesSince(field("started_at"), env.now()),
      provider: field("provider"),
      provider_session: field("provider_session"),
      branch: field("branch"),
      stranded: abandonment(state, episode, env.now())?.reason,
    };
  });
  return { current: currentEpisode(state, variablesNaming(env, provider_session))?.id ?? null, episodes };
}

export async function closeSession(
  env: Environment,
  { provider_session, outcome = "closed" }: { provider_session?: string; outcome?: EpisodeOutcome },
): Promise<{ session_id: string; outcome: EpisodeOutcome; path: string }> {
  const { state } = await env.checkout();
  const variables = variablesNaming(env, provider_session);
  return withEpisodes(state, async () => {
    // A person who opened one by hand means that one, even if an agent has started since.
    const byHand = callersIn(variables).length === 0 ? episodeOf(state, {}) : undefined;
    const episode = byHand ?? currentEpisode(state, variables);
    if (episode) return { session_id: episode.id, outcome, path: await closeEpisode(env, episode, outcome) };
    const message = "No such episode is open. Run majordomus session status to see those that are.";
    throw new Failure("missing", "no_episode", message);
  });
}
