// Closes an episode. Its open file is removed last, so if the process is killed the next start finishes the job.
import { asFailure } from "../../core/failure.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import type { Orderly } from "../../core/state/ledger.ts";
import { STATE } from "../../host/state-directory.ts";
import { entriesOf, type Episode, wasLastOn } from "../../workspace/state/episodes.ts";
import { appendEntry } from "../../workspace/state/ledger.ts";
import { authoredIn } from "../../workspace/state/notes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { deriveHandover } from "../notes/derive.ts";
import { type EpisodeOutcome, writeEnvelope } from "./envelope.ts";
import type { Receipt } from "./receipt.ts";

/** Gives the envelope's path. The caller holds the episodes' lock. */
export async function closeEpisode(workspace: Workspace, episode: Episode, outcome: EpisodeOutcome): Promise<string> {
  const closed = [...entriesOf(workspace.state, episode.id)].find(({ event }) => event === "session.closed");
  const session_path = closed ? closed.session_path! : await writeEnvelope(workspace, episode, outcome);
  if (!closed) {
    appendEntry(workspace, { event: "session.closed", session: episode.id, outcome, session_path });
  }
  workspace.checkoutState.remove(episode.file);
  return session_path.startsWith(STATE) ? workspace.state.pathOf(`sessions/${episode.id}.md`) : session_path;
}

async function outcomeOf(workspace: Workspace, { id }: Episode, orderly: Orderly | undefined): Promise<EpisodeOutcome> {
  const handedOver = (): boolean =>
    [...entriesOf(workspace.state, id)].some((entry) => authoredIn(workspace, "handover", entry));
  return orderly === true || orderly === "if_handed_over" && handedOver() ? "closed" : "interrupted";
}

export interface Ending {
  policy: Policy;
  orderly?: Orderly;
  /** Takes the reason when no handover is written. */
  receipt: Receipt;
  /** Why none can be derived. */
  hindrance?: string;
}

/** Derives the episode's handover and closes it. Gives the handover's path, when one was written. */
export async function endEpisode(workspace: Workspace, episode: Episode, ending: Ending): Promise<string | undefined> {
  const { policy, receipt } = ending;
  const hindrance = policy.handoverOnEnd ? ending.hindrance : "session.handover_on_end is off";
  let path: string | undefined;
  try {
    path = hindrance ? undefined : (await deriveHandover(workspace, { episode, policy }))?.path;
    if (!path) receipt.skipped(hindrance ?? "nothing changed since the episode began, or since the last handover");
  } catch (error) {
    receipt.failed(asFailure(error).message);
  }
  await closeEpisode(workspace, episode, await outcomeOf(workspace, episode, ending.orderly));
  return path;
}

/**
 * Closes an episode that its agent abandoned. If it was last seen on another branch it gets no handover, because git
 * can only describe the present one.
 */
export async function recoverEpisode(
  workspace: Workspace,
  episode: Episode,
  reason: string,
  ending: Ending,
): Promise<void> {
  const hindrance = wasLastOn(workspace, episode) ? undefined : "the episode was last seen on another branch";
  await endEpisode(workspace, episode, { ...ending, hindrance });
  appendEntry(workspace, { event: "session.recovered", session: episode.id, session_id: episode.id, reason });
}
