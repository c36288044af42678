// Writes an episode's envelope: a file that lists its commits, notes and decisions, taken from the ledger.
import { join } from "node:path";
import { brief } from "../../core/briefing/phrases.ts";
import { PRIVATE_FILE } from "../../core/settings/defaults.ts";
import { formatFrontMatter, textField } from "../../core/state/fields.ts";
import type { TextMember } from "../../core/state/ledger.ts";
import { TRACKED_ENVELOPES } from "../../core/state/progress.ts";
import { timestamp } from "../../core/time.ts";
import { passesLink, replaceFile } from "../../host/files.ts";
import { progressSince } from "../../host/git/commits.ts";
import { type Declarations, readDeclarations, workingFile } from "../../host/settings/files.ts";
import { statePath } from "../../host/state-directory.ts";
import { entriesOf, type Episode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { isOnPrivateLine } from "../../workspace/state/private-work.ts";
import { NO_COMMIT, type Workspace } from "../../workspace/workspace.ts";
import { isKnownToBePrivate } from "../privacy/clone.ts";

export const EPISODE_OUTCOMES = ["closed", "interrupted"] as const;

export type EpisodeOutcome = typeof EPISODE_OUTCOMES[number];

/** A URL, an scp-style remote or an absolute path, which a title may cite and a tracked file must not hold. */
const LOCATION = /\b[a-z][\w+]{1,20}:\/\/\S+|\b[\w.-]+@[\w.-]+:\S+|(?<=^|[\s"'`(=])(?:~?\/|[A-Za-z]:\\)\S+/g;

/** An envelope lists decisions and questions, and a tracked one would carry them to the remote in the clear. */
async function mayHoldPrivateWork(workspace: Workspace, { privateFile }: Declarations): Promise<boolean> {
  const isPrivate = (): boolean =>
    isKnownToBePrivate(workspace) || (privateFile ?? workingFile(workspace, PRIVATE_FILE)) !== undefined
    || isOnPrivateLine(workspace);
  return await new LenientReader().attempt(isPrivate) ?? true;
}

/** Named by the episode's id, so that a close that is repeated after a kill writes the same file. */
export async function writeEnvelope(workspace: Workspace, episode: Episode, outcome: EpisodeOutcome): Promise<string> {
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
    branch: workspace.stateKey,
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
  // A link that came with the clone must not lead the write out of the checkout.
  if (
    declared?.shared.trackSessions && !await mayHoldPrivateWork(workspace, declared)
    && !passesLink(workspace.top, TRACKED_ENVELOPES)
  ) {
    replaceFile(join(workspace.top, TRACKED_ENVELOPES, `${episode.id}.md`), text, 0o644);
    return `${TRACKED_ENVELOPES}/${episode.id}.md`;
  }
  workspace.state.replace(`sessions/${episode.id}.md`, text);
  return statePath(`sessions/${episode.id}.md`);
}
