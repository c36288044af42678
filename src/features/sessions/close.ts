// Closes an episode, and writes its envelope: a file that lists its commits, notes and decisions. The episode's open
// file is removed last, so if the process is killed the next start finishes the job.
import { join } from "node:path";
import { brief } from "../../core/briefing/phrases.ts";
import { asFailure } from "../../core/failure.ts";
import { type Policy, PRIVATE_FILE } from "../../core/settings/defaults.ts";
import { formatFrontMatter, textField } from "../../core/state/fields.ts";
import type { Orderly, TextMember } from "../../core/state/ledger.ts";
import { TRACKED_ENVELOPES } from "../../core/state/progress.ts";
import { timestamp } from "../../core/time.ts";
import { passesLink, replaceFile } from "../../host/files.ts";
import { progressSince } from "../../host/git/commits.ts";
import { type Declarations, readDeclarations, workingFile } from "../../host/settings/files.ts";
import { STATE, statePath } from "../../host/state-directory.ts";
import { entriesOf, type Episode, wasLastOn } from "../../workspace/state/episodes.ts";
import { appendEntry } from "../../workspace/state/ledger.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { authoredIn } from "../../workspace/state/notes.ts";
import { isOnPrivateLine } from "../../workspace/state/private-work.ts";
import { DETACHED, NO_COMMIT, type Workspace } from "../../workspace/workspace.ts";
import { deriveHandover } from "../notes/derive.ts";
import { isKnownToBePrivate } from "../privacy/clone.ts";
import type { Receipt } from "./receipt.ts";

export const EPISODE_OUTCOMES = ["closed", "interrupted"] as const;

export type EpisodeOutcome = typeof EPISODE_OUTCOMES[number];

/** A URL, an scp-style remote or an absolute path, which a title may cite and a tracked file must not hold. */
const LOCATION = /\b[a-z][\w+]{1,20}:\/\/\S+|\b[\w.-]+@[\w.-]+:\S+|(?<=^|[\s"'`(=])(?:~?\/|[A-Za-z]:\\)\S+/g;

/** An envelope lists decisions and questions, and a tracked one would take them to the remote in the clear. */
async function mayHoldPrivateWork(workspace: Workspace, { privateFile }: Declarations): Promise<boolean> {
  const isPrivate = (): boolean =>
    isKnownToBePrivate(workspace) || (privateFile ?? workingFile(workspace, PRIVATE_FILE)) !== undefined
    || isOnPrivateLine(workspace);
  return await new LenientReader().attempt(isPrivate) ?? true;
}

/** Named by the episode's id, so that a close that is repeated after a kill writes the same file. */
async function writeEnvelope(workspace: Workspace, episode: Episode, outcome: EpisodeOutcome): Promise<string> {
  const start_head = textField(episode.fields, "start_head");
  const [{ commits }, changed, declared] = await Promise.all([
    progressSince(workspace.git, start_head, workspace.head),
    workspace.changes.paths(),
    new LenientReader().attempt(() => readDeclarations(workspace)),
  ]);
  const entries = [...entriesOf(workspace.state, episode.id)].reverse();
  const referenced = (member: TextMember): string[] => {
    const values = entries.map((entry) => entry[member]).filter((value) => value !== undefined);
    return [...new Set(values.map((value) => brief(value, 300).replace(LOCATION, "<location>")))];
  };
  const text = formatFrontMatter({
    schema: "session/v1",
    kind: "session",
    session_id: episode.id,
    started_at: textField(episode.fields, "started_at"),
    closed_at: timestamp(workspace.now()),
    outcome,
    branch: workspace.branch ?? DETACHED,
    start_head,
    head: workspace.head ?? NO_COMMIT,
    working_tree: changed.length > 0 ? "dirty" : "clean",
    commits: commits.map(({ id }) => id).reverse(),
    tasks: referenced("task_id").filter((id) => id !== "none"),
    checkpoints: referenced("checkpoint_path"),
    handovers: referenced("handover_path"),
    decisions: referenced("decision"),
    questions: referenced("question"),
  }, `# Episode ${episode.id}\n`);
  const isTracked = declared?.shared.trackSessions && !await mayHoldPrivateWork(workspace, declared);
  // A committed link must not lead the write out of the checkout.
  if (isTracked && !passesLink(workspace.top, TRACKED_ENVELOPES)) {
    replaceFile(join(workspace.top, TRACKED_ENVELOPES, `${episode.id}.md`), text, 0o644);
    return `${TRACKED_ENVELOPES}/${episode.id}.md`;
  }
  workspace.state.replace(`sessions/${episode.id}.md`, text);
  return statePath(`sessions/${episode.id}.md`);
}

/** Gives the envelope's path. The caller holds the episodes' lock. */
export async function closeEpisode(workspace: Workspace, episode: Episode, outcome: EpisodeOutcome): Promise<string> {
  const closed = [...entriesOf(workspace.state, episode.id)].find(({ event }) => event === "session.closed");
  const session_path = closed ? closed.session_path! : await writeEnvelope(workspace, episode, outcome);
  if (!closed) appendEntry(workspace, { event: "session.closed", session: episode.id, outcome, session_path });
  workspace.checkoutState.remove(episode.file);
  return session_path.startsWith(STATE) ? workspace.state.pathOf(`sessions/${episode.id}.md`) : session_path;
}

function outcomeOf(workspace: Workspace, { id }: Episode, orderly: Orderly | undefined): EpisodeOutcome {
  const handedOver = (): boolean =>
    [...entriesOf(workspace.state, id)].some((entry) => authoredIn(workspace, "handover", entry));
  return orderly === true || orderly === "if_handed_over" && handedOver() ? "closed" : "interrupted";
}

interface Ending {
  policy: Policy;
  orderly?: Orderly;
  /** Takes the reason when no handover is written. */
  receipt: Receipt;
  /** Why no handover can be derived, if that is so. */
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
  await closeEpisode(workspace, episode, outcomeOf(workspace, episode, ending.orderly));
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
