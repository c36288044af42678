// The results of the session commands.
import * as v from "valibot";

export const EPISODE_OUTCOMES = ["closed", "interrupted"] as const;
export type EpisodeOutcome = typeof EPISODE_OUTCOMES[number];

const maybe = v.optional(v.string());

export const OpenEpisodes = v.object({
  current: v.nullable(v.string()),
  episodes: v.array(v.object({
    session_id: v.string(),
    started_at: maybe,
    age_minutes: v.optional(v.number()),
    provider: maybe,
    provider_session: maybe,
    branch: maybe,
    /** Why the next start will close it. */
    stranded: maybe,
  })),
});
export type OpenEpisodes = v.InferOutput<typeof OpenEpisodes>;
