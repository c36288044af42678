// The commands that open, list and close episodes, for work that has no agent hooks.
import * as v from "valibot";
import { brief, cited } from "../../core/briefing/phrases.ts";
import { Failure } from "../../core/failure.ts";
import { textField } from "../../core/state/fields.ts";
import { lines } from "../../core/text.ts";
import { describeAge, minutesSince } from "../../core/time.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { statePath } from "../../host/state-directory.ts";
import { inCheckout } from "../../workspace/open.ts";
import { callersIn, currentEpisode, episodeOf, inSession, openEpisodes } from "../../workspace/state/episodes.ts";
import { shownBranch, type Workspace } from "../../workspace/workspace.ts";
import { defineOperation, described, option } from "../operation.ts";
import { closeEpisode, EPISODE_OUTCOMES, type EpisodeOutcome } from "./close.ts";
import { abandonment, openEpisode, withEpisodes } from "./open.ts";

const SESSION_INPUT = { provider_session: option("ID", "The agent session whose episode is meant") };

async function startSession(
  workspace: Workspace,
  { provider_session }: { provider_session?: string },
): Promise<{ session_id: string; path: string; opened: boolean }> {
  const [changed, policy] = await Promise.all([workspace.changes.paths(), readPolicy(workspace)]);
  const [caller = {}] = callersIn(inSession(workspace, provider_session).variables);
  const { episode, isNew } = await openEpisode(workspace, { caller, policy, changed });
  return { session_id: episode.id, path: statePath(episode.file), opened: isNew };
}

export const sessionStartCommand = defineOperation({
  command: "session start",
  summary: "Open an episode, for work with no agent hooks",
  details: "An episode that is already open is kept. Those that have been silent for over 12 hours are closed.",
  example: "majordomus session start",
  kind: "command",
  input: v.strictObject(SESSION_INPUT),
  output: v.object({ session_id: v.string(), path: v.string(), opened: v.boolean() }),
  run: inCheckout(startSession),
  text: ({ session_id, path, opened }) => `Episode ${session_id} is ${opened ? "open" : "already open"}: ${path}`,
});

const OpenEpisodes = v.object({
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
type OpenEpisodes = v.InferOutput<typeof OpenEpisodes>;

function listSessions(
  workspace: Workspace,
  { provider_session }: { provider_session?: string },
): OpenEpisodes {
  const episodes = openEpisodes(workspace).map((episode) => {
    const field = (key: string): string | undefined => textField(episode.fields, key);
    const branch = field("branch");
    return {
      session_id: episode.id,
      started_at: field("started_at"),
      age_minutes: minutesSince(field("started_at"), workspace.now()),
      provider: field("provider"),
      provider_session: field("provider_session"),
      branch: branch && shownBranch(branch),
      stranded: abandonment(workspace.state, episode, workspace.now())?.reason,
    };
  });
  return { current: currentEpisode(inSession(workspace, provider_session))?.id ?? null, episodes };
}

export const sessionStatusCommand = defineOperation({
  command: "session status",
  summary: "List the open episodes, and say which one this command belongs to",
  example: "majordomus session status",
  kind: "query",
  input: v.strictObject(SESSION_INPUT),
  output: OpenEpisodes,
  run: inCheckout(listSessions),
  text({ current, episodes }, paint) {
    if (episodes.length === 0) return "No episode is open.";
    return lines(episodes.map(({ session_id, age_minutes, provider, provider_session, branch, stranded }) => {
      const who = `${brief(provider ?? "by hand", 40)}${provider_session ? ` ${cited(provider_session)}` : ""}`;
      const row = `${session_id}  ${who}, on ${brief(branch ?? "no branch")}, began ${describeAge(age_minutes)}`;
      const warning = stranded ? paint("yellow", ` (stranded: ${stranded})`) : "";
      return `${session_id === current ? "*" : " "} ${row}${warning}`;
    }));
  },
});

function closeSession(
  workspace: Workspace,
  { provider_session, outcome = "closed" }: { provider_session?: string; outcome?: EpisodeOutcome },
): Promise<{ session_id: string; outcome: EpisodeOutcome; path: string }> {
  const named = inSession(workspace, provider_session);
  return withEpisodes(workspace, async () => {
    // A person who opened an episode by hand means that one, even if an agent has started since.
    const byHand = callersIn(named.variables).length === 0 ? episodeOf(workspace, {}) : undefined;
    const episode = byHand ?? currentEpisode(named);
    if (episode) return { session_id: episode.id, outcome, path: await closeEpisode(workspace, episode, outcome) };
    const message = "No such episode is open. Run majordomus session status to see those that are.";
    throw new Failure("missing", "no_episode", message);
  });
}

export const sessionCloseCommand = defineOperation({
  command: "session close",
  summary: "Close an episode and write its envelope of references",
  details: "It writes no handover. Write one first, or run majordomus handover --derive.",
  example: "majordomus session close --outcome interrupted",
  kind: "command",
  input: v.strictObject({
    ...SESSION_INPUT,
    outcome: v.optional(described(v.picklist(EPISODE_OUTCOMES), "How it ended (closed by default)", "OUTCOME")),
  }),
  output: v.object({ session_id: v.string(), outcome: v.picklist(EPISODE_OUTCOMES), path: v.string() }),
  run: inCheckout(closeSession),
  text: ({ path }) => path,
});
