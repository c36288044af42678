// Opens an episode, after closing any that its agent has abandoned.
import type { Policy } from "../../core/settings/defaults.ts";
import { formatFields, parseFields, textField } from "../../core/state/fields.ts";
import type { Orderly } from "../../core/state/ledger.ts";
import { markOf } from "../../core/state/progress.ts";
import { minutesSince, timestamp } from "../../core/time.ts";
import { nameSuffix } from "../../host/files.ts";
import { commitBefore } from "../../host/git/commits.ts";
import { type StateDirectory, statePath } from "../../host/state-directory.ts";
import { todoLists } from "../../workspace/state/agent-sessions.ts";
import {
  type Caller,
  entriesOf,
  type Episode,
  episodeOf,
  OPEN_EPISODES,
  openEpisodes,
  wasLastOn,
} from "../../workspace/state/episodes.ts";
import { appendEntry } from "../../workspace/state/ledger.ts";
import { readQuotes } from "../../workspace/state/quotes.ts";
import { followTurns } from "../../workspace/state/turns.ts";
import { WatcherFiles } from "../../workspace/state/watcher.ts";
import { NO_COMMIT, ownerOf, type Workspace } from "../../workspace/workspace.ts";
import { isOlder } from "../notes/detect-changes.ts";
import { Receipt } from "./receipt.ts";

const STRANDED_MINUTES = 12 * 60;

/** Held around every opening and closing. The wait for it is short, because an agent is waiting. */
export const withEpisodes = <T>({ checkoutState }: Workspace, work: () => Promise<T>): Promise<T> =>
  checkoutState.locked("episodes", work, 20_000);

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
  const entries = [...entriesOf(state, episode.id)];
  const end = entries.find((entry) => entry.orderly !== undefined || entry.event === "session.closed");
  if (end) return { reason: "its end was cut short", orderly: end.orderly as Orderly };
  const quiet = minutesSince(entries[0]?.ts ?? textField(episode.fields, "started_at"), now) ?? Infinity;
  return quiet > STRANDED_MINUTES ? { reason: "it was silent for over 12 hours" } : undefined;
}

async function recoverAbandoned(workspace: Workspace, policy: Policy, caller: Caller): Promise<void> {
  // Any hook would have started a new watcher, so whatever killed it has killed the agents too.
  const killed = new WatcherFiles(workspace).wasKilled() ? { reason: "it was killed", orderly: false } : undefined;
  const own = killed && episodeOf(workspace, caller);
  for (const episode of openEpisodes(workspace)) {
    const found = abandonment(workspace.state, episode, workspace.now())
      ?? (episode.id === own?.id ? undefined : killed);
    if (!found) continue;
    const { recoverEpisode } = await import("./close.ts");
    const receipt = new Receipt(workspace, "end", callerOf(episode), episode.id);
    await recoverEpisode(workspace, episode, found.reason, { policy, receipt, orderly: found.orderly });
  }
}

/**
 * The next agent needs the branch's to-do list now. Its own agent may have been killed, which leaves an episode open for
 * hours, or have ended on another branch.
 */
async function handOverLists(workspace: Workspace, policy: Policy): Promise<void> {
  await followTurns(workspace);
  const last = todoLists(workspace).at(-1);
  const open = last && openEpisodes(workspace).find(({ id }) => id === last.episode);
  const episode = open && wasLastOn(workspace, open) ? open : undefined;
  const hasWords = episode || last?.branch !== undefined
    || readQuotes(workspace.state, workspace.stateKey).quotes.first_request;
  if (!hasWords || !policy.handoverOnEnd) return;
  await (await import("../notes/derive.ts")).deriveHandover(workspace, { episode, policy, onlyForSteps: true });
}

/**
 * The file is named after the agent's session. If that name is taken, by another session or a damaged file, a suffix
 * is added.
 */
function createOpenFile(
  { checkoutState: state }: Workspace,
  { provider, providerSession }: Caller,
  text: string,
): string {
  const key = (providerSession || provider || "hand").replace(/[^\w-]/g, "-").slice(0, 80);
  let file = `${OPEN_EPISODES}/${key}.yaml`;
  while (state.planted(file) === statePath(file) || !state.create(file, text)) {
    file = `${OPEN_EPISODES}/${key}-${nameSuffix(8)}.yaml`;
  }
  return file;
}

interface EpisodeOpening {
  caller: Caller;
  policy: Policy;
  changed: string[];
  /** When its session began, if that was before it was first seen here. Commits since then are the episode's. */
  since?: Date;
}

/** The caller's episode: the one that is open, else a new one. */
export function openEpisode(
  workspace: Workspace,
  { caller, policy, changed, since }: EpisodeOpening,
): Promise<{ episode: Episode; isNew: boolean }> {
  const { git, head } = workspace;
  return withEpisodes(workspace, async () => {
    await recoverAbandoned(workspace, policy, caller);
    const open = episodeOf(workspace, caller);
    if (open) return { episode: open, isNew: false };
    await handOverLists(workspace, policy);
    const now = workspace.now();
    const id = `s-${timestamp(now).replace(/\D/g, "")}-${nameSuffix(4)}`;
    const who = { owner: ownerOf(workspace), provider: caller.provider, provider_session: caller.providerSession };
    const text = formatFields({
      session_id: id,
      started_at: timestamp(now),
      ...who,
      repository_id: workspace.commonDirectory,
      worktree: workspace.top,
      branch: workspace.stateKey,
      start_head: (since && head ? await commitBefore(git, head, since) : head) ?? NO_COMMIT,
      start_working_tree: changed.length > 0 ? "dirty" : "clean",
      start_changes: markOf(changed.filter((path) => !since || isOlder(workspace, path, since))),
    });
    const file = createOpenFile(workspace, caller, text);
    appendEntry(workspace, { event: "session.started", session: id, ...who });
    return { episode: { id, file, fields: parseFields(text) }, isNew: true };
  });
}
