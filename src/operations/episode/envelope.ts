// A closed episode: references worked out from the ledger lines that carry its id, never a narrative.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { brief } from "../../core/briefing/phrases.ts";
import { formatFrontMatter, textField } from "../../core/local/fields.ts";
import { timestamp } from "../../core/time.ts";
import { type Checkout, DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { ifPresent, replaceFile } from "../../host/files.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { progressSince } from "../../host/git/commits.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import { statePath } from "../../host/state/directory.ts";
import { entriesOf, type Episode } from "../../host/state/episodes.ts";
import { TRACKED_ENVELOPES } from "./novelty.ts";
import { Reading } from "./reading.ts";

export const OUTCOMES = ["closed", "interrupted"] as const;
export type Outcome = typeof OUTCOMES[number];

/** A URL, an scp-style remote or an absolute path, which a title may cite and a tracked file must not hold. */
const LOCATION = /\b[a-z][\w+]{1,20}:\/\/\S+|\b[\w.-]+@[\w.-]+:\S+|(?<=^|[\s"'`(=])(?:~?\/|[A-Za-z]:\\)\S+/g;

/** A link that came with the clone must not lead the write out of the checkout. */
function isLinked({ top }: Checkout, folder: string): boolean {
  const parts = folder.split("/");
  return parts.some((_, at) => ifPresent(() => lstatSync(join(top, ...parts.slice(0, at + 1))).isSymbolicLink()));
}

/** Named by the episode's id, so that a close that is repeated after a kill writes the same file. */
export async function writeEnvelope(env: Environment, episode: Episode, outcome: Outcome): Promise<string> {
  const checkout = await env.checkout();
  const start_head = textField(episode.fields, "start_head");
  const [{ commits }, changed, declared] = await Promise.all([
    progressSince(checkout.git, start_head, checkout.head),
    changedPaths(checkout.git),
    new Reading().attempt(() => readDeclarations(checkout)),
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
  if (declared?.shared.trackSessions && !isLinked(checkout, TRACKED_ENVELOPES)) {
    replaceFile(join(checkout.top, TRACKED_ENVELOPES, `${episode.id}.md`), text, 0o644);
    return `${TRACKED_ENVELOPES}/${episode.id}.md`;
  }
  checkout.state.replace(`sessions/${episode.id}.md`, text);
  return statePath(`sessions/${episode.id}.md`);
}
