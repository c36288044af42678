// What the session commands do, for work that has no agent hooks.
import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { textField } from "../../core/state/fields.ts";
import { minutesSince } from "../../core/time.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { statePath } from "../../host/state-directory.ts";
import { callersIn, currentEpisode, episodeOf, inSession, openEpisodes } from "../../workspace/state/episodes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { closeEpisode } from "./close.ts";
import type { EpisodeOutcome } from "./envelope.ts";
import { abandonment, openEpisode, withEpisodes } from "./open.ts";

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

export async function startSession(
  workspace: Workspace,
  { provider_session }: { provider_session?: string },
): Promise<{ session_id: string; path: string; opened: boolean }> {
  const [changed, policy] = await Promise.all([workspace.changes.paths(), readPolicy(workspace)]);
  const [caller = {}] = callersIn(inSession(workspace, provider_session).variables);
  const { episode, isNew } = await openEpisode(workspace, { caller, policy, changed });
  return { session_id: episode.id, path: statePath(episode.file), opened: isNew };
}

export async function listSessions(
  workspace: Workspace,
  { provider_session }: { provider_session?: string },
): Promise<OpenEpisodes> {
  const { state } = workspace;
  const episodes = openEpisodes(workspace).map((episode) => {
    const field = (key: string): string | undefined => textField(episode.fields, key);
    return {
      session_id: episode.id,
      started_at: field("started_at"),
      age_minutes: minutesSince(field("started_at"), workspace.now()),
      provider: field("provider"),
      provider_session: field("provider_session"),
      branch: field("branch"),
      stranded: abandonment(state, episode, workspace.now())?.reason,
    };
  });
  return { current: currentEpisode(inSession(workspace, provider_session))?.id ?? null, episodes };
}

export async function closeSession(
  workspace: Workspace,
  { provider_session, outcome = "closed" }: { provider_session?: string; outcome?: EpisodeOutcome },
): Promise<{ session_id: string; outcome: EpisodeOutcome; path: string }> {
  const named = inSession(workspace, provider_session);
  return withEpisodes(workspace, async () => {
    // A person who opened one by hand means that one, even if an agent has started since.
    const byHand = callersIn(named.variables).length === 0 ? episodeOf(workspace, {}) : undefined;
    const episode = byHand ?? currentEpisode(named);
    if (episode) return { session_id: episode.id, outcome, path: await closeEpisode(workspace, episode, outcome) };
    const message = "No such episode is open. Run majordomus session status to see those that are.";
    throw new Failure("missing", "no_episode", message);
  });
}
