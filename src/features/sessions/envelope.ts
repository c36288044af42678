// Writes an episode's envelope: a file that lists its commits, notes and decisions, taken from the ledger.
import { join } from "node:path";
import { brief } from "../../core/briefing/phrases.ts";
import { PRIVATE_FILE } from "../../core/settings/defaults.ts";
import { formatFrontMatter, textField } from "../../core/state/fields.ts";
import { TRACKED_ENVELOPES } from "../../core/state/progress.ts";
import { timestamp } from "../../core/time.ts";
import { DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { passesLink, replaceFile } from "../../host/files.ts";
import { progressSince } from "../../host/git/commits.ts";
import { type Declarations, readDeclarations, workingFile } from "../../host/settings/files.ts";
import { checkSettings, isSwitchedOn } from "../../host/settings/personal.ts";
import { statePath } from "../../host/state-directory.ts";
import { entriesOf, type Episode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { hasHadPrivateWork, isOnPrivateLine } from "../../workspace/state/private-work.ts";

export const EPISODE_OUTCOMES = ["closed", "interrupted"] as const;

export type EpisodeOutcome = typeof EPISODE_OUTCOMES[number];

/** A URL, an scp-style remote or an absolute path, which a title may cite and a tracked file must not hold. */
const LOCATION = /\b[a-z][\w+]{1,20}:\/\/\S+|\b[\w.-]+@[\w.-]+:\S+|(?<=^|[\s"'`(=])(?:~?\/|[A-Za-z]:\\)\S+/g;

/** An envelope lists decisions and questions, and a tracked one would carry them to the remote in the clear. */
async function mayHoldPrivateWork(env: Environment, { privateFile }: Declarations): Promise<boolean> {
  const [checkout, config] = await Promise.all([env.checkout(), env.config()]);
  const isPrivate = (): boolean => {
    checkSettings(config);
    return isSwitchedOn(config, "private") || isSwitchedOn(config, "autoSync") || hasHadPrivateWork(checkout, checkout)
      || (privateFile ?? workingFile(checkout.top, PRIVATE_FILE)) !== undefined || isOnPrivateLine(checkout);
  };
  return await new LenientReader().attempt(isPrivate) ?? true;
}

/** Named by the episode's id, so that a close that is repeated after a kill writes the same file. */
export async function writeEnvelope(env: Environment, episode: Episode, outcome: EpisodeOutcome): Promise<string> {
  const checkout = await env.checkout();
  const start_head = textField(episode.fields, "start_head");
  const [{ commits }, changed, declared] = await Promise.all([
    progressSince(checkout.git, start_head, checkout.head),
    checkout.changes.paths(),
    new LenientReader().attempt(() => readDeclarations(checkout)),
  ]);
  const entries = [...entriesOf(checkout.state, episode.id)].reverse();
  const referenced = (member: string): string[] => {
    const values = entries.map((entry) => entry[member]).filter((value) => typeof value === "string");
    return [...new Set(values.map((value) => brief(value, 300).replace(LOCATION, "<location>")))];
  };
  const text = formatFrontMatter({
    schema: "session/v1",
    kind: "session",
    session_id: episode.id,
    started_at: textField(episode.fields, "started_at"),
    closed_at: timestamp(env.now()),
    outcome,
    branch: checkout.branch ?? DETACHED,
    start_head,
    head: checkout.head ?? NO_COMMIT,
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
    declared?.shared.trackSessions && !await mayHoldPrivateWork(env, declared)
    && !passesLink(checkout.top, TRACKED_ENVELOPES)
  ) {
    replaceFile(join(checkout.top, TRACKED_ENVELOPES, `${episode.id}.md`), text, 0o644);
    return `${TRACKED_ENVELOPES}/${episode.id}.md`;
  }
  checkout.state.replace(`sessions/${episode.id}.md`, text);
  return statePath(`sessions/${episode.id}.md`);
}
