// Opens an episode, after closing any that its agent has abandoned.
import { markOf } from "../../core/notes/changed-paths.ts";
import { formatFields, parseFields, textField } from "../../core/notes/fields.ts";
import type { Orderly } from "../../core/notes/ledger-events.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { minutesSince, timestamp } from "../../core/time.ts";
import { DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { nameSuffix } from "../../host/files.ts";
import { commitBefore } from "../../host/git/commits.ts";
import { type StateDirectory, statePath } from "../../host/state/directory.ts";
import type { Caller, Episode } from "../../host/state/episodes.ts";
import * as episodes from "../../host/state/episodes.ts";
import { appendEntry } from "../../host/state/ledger.ts";
import { ownerOf } from "../../host/state/log-event.ts";
import { soundStepLists } from "../../host/state/steps.ts";
import { isOlder } from "./detect-changes.ts";
import { Receipt } from "./receipt.ts";

const STRANDED_MINUTES = 12 * 60;

/** Held around every opening and closing. An agent is waiting, so patience is short. */
export const withEpisodes = <T>(state: StateDirectory, work: () => Promise<T>): Promise<T> =>
  state.locked("episodes", work, 20_000);

export const episodeOf = (state: StateDirectory, caller: Caller): Episode | undefined =>
  episodes.openEpisodes(state).find((episode) => episodes.isEpisodeOf(episode, caller));

const callerOf = ({ fields }: Episode): Caller => ({
  provider: textField(fields, "provider"),
  providerSession: textField(fields, "provider_session"),
});

/** Why an open episode will never be closed by its own agent, if that is so. */
export function abandonment(
  state: StateDirectory,
  episode: Episode,
  now: Date,
): { reason: string; orderly?: Orderly } | undefined {
  const entries = [...episodes.entriesOf(state, episode.id)];
  const end = entries.find((entry) => entry.orderly !== undefined || entry.event === "session.closed");
  if (end) return { reason: "its end was cut short", orderly: end.orderly as Orderly };
  const quiet = minutesSince(entries[0]?.ts ?? textField(episode.fields, "started_at"), now) ?? Infinity;
  return quiet > STRANDED_MINUTES ? { reason: "it was silent for over 12 hours" } : undefined;
}

async function recoverAbandoned(env: Environment, policy: Policy): Promise<void> {
  const checkout = await env.checkout();
  for (const episode of episodes.openEpisodes(checkout.state)) {
    const found = abandonment(checkout.state, episode, env.now());
    if (!found) continue;
    const { recoverEpisode } = await import("./close.ts");
    const receipt = new Receipt(env, checkout, "end", callerOf(episode), episode.id);
    await recoverEpisode(env, episode, found.reason, { policy, receipt, orderly: found.orderly });
  }
}

/** An agent that was killed leaves its episode open for hours, and the next one needs its to-do list now. */
async function handOverLists(env: Environment, policy: Policy): Promise<void> {
  const checkout = await env.checkout();
  const last = soundStepLists(checkout.state).at(-1);
  const episode = last && episodes.openEpisodes(checkout.state).find(({ id }) => id === last.episode);
  if (!episode || !policy.handoverOnEnd || !episodes.wasLastOn(checkout, episode)) return;
  await (await import("./derive.ts")).deriveHandover(env, { episode, policy, onlyForSteps: true });
}

/**
 * The file is named after the agent's session. If that name is taken, by another session or a damaged file, a suffix
 * is added.
 */
function createOpenFile(state: StateDirectory, { provider, providerSession }: Caller, text: string): string {
  const key = (providerSession || provider || "hand").replace(/[^\w-]/g, "-").slice(0, 80);
  let file = `${episodes.OPEN_EPISODES}/${key}.yaml`;
  while (state.planted(file) === statePath(file) || !state.create(file, text)) {
    file = `${episodes.OPEN_EPISODES}/${key}-${nameSuffix(8)}.yaml`;
  }
  return file;
}

export interface Opening {
  caller: Caller;
  policy: Policy;
  changed: string[];
  /** When its session began, if that was before it was first seen here. Commits since then are the episode's. */
  since?: Date;
}

/** The caller's episode: the one that is open, else a new one. */
export async function openEpisode(env: Environment, opening: Opening): Promise<{ episode: Episode; isNew: boolean }> {
  const checkout = await env.checkout();
  const [{ git, head }, { caller, policy, changed, since }] = [checkout, opening];
  return withEpisodes(checkout.state, async () => {
    await recoverAbandoned(env, policy);
    const open = episodeOf(checkout.state, caller);
    if (open) return { episode: open, isNew: false };
    await handOverLists(env, policy);
    const now = env.now();
    const id = `s-${timestamp(now).replace(/\D/g, "")}-${nameSuffix(4)}`;
    const who = { owner: ownerOf(env), provider: caller.provider, provider_session: caller.providerSession };
    const text = formatFields({
      session_id: id,
      started_at: timestamp(now),
      ...who,
      repository_id: checkout.commonDirectory,
      worktree: checkout.top,
      branch: checkout.branch ?? DETACHED,
      start_head: (since && head ? await commitBefore(git, head, since) : head) ?? NO_COMMIT,
      start_working_tree: changed.length > 0 ? "dirty" : "clean",
      start_changes: markOf(changed.filter((path) => !since || isOlder(checkout, path, since))),
    });
    const file = createOpenFile(checkout.state, caller, text);
    appendEntry(checkout, now, { event: "session.started", session: id, ...who });
    return { episode: { id, file, fields: parseFields(text) }, isNew: true };
  });
}
