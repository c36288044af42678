// A look at a checkout: marks that change whenever there may be something new to save. It reads no file's content, and
// covers nothing that a round writes each time, or one round would lead to the next.
import { join } from "node:path";
import { shortDigest } from "../../host/digest.ts";
import { stampOf } from "../../host/files.ts";
import { pushedAndStashed, stampsOfChanges } from "../../host/git/polling.ts";
import { stoppedCommand } from "../../host/git/unfinished.ts";
import { gitDirectoryOf } from "../../host/git/worktrees.ts";
import { gitSettingsFiles } from "../../host/session-places.ts";
import { AGENT_SESSIONS } from "../../workspace/state/agent-sessions.ts";
import { DECISIONS } from "../../workspace/state/decisions.ts";
import { openEpisodes } from "../../workspace/state/episodes.ts";
import { EXCLUSIONS } from "../../workspace/state/exclusions.ts";
import { QUESTIONS } from "../../workspace/state/questions.ts";
import { QUOTES } from "../../workspace/state/quotes.ts";
import { CURRENT_TASK, TASKS_SET_ASIDE } from "../../workspace/state/task.ts";
import { peoplePath } from "../../workspace/trust/people.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Handovers are not among them, since rounds derive some and whoever writes one wakes the watcher. */
const WORDS = [DECISIONS, QUESTIONS, CURRENT_TASK, TASKS_SET_ASIDE, EXCLUSIONS, AGENT_SESSIONS, QUOTES, "checkpoints"];

export interface Look {
  files: string;
  rest: string;
  /** The agent's id of each open session, where it has one. */
  sessions: (string | undefined)[];
}

export async function lookAt(workspace: Workspace): Promise<Look> {
  const { git, state, checkoutState, variables, commonDirectory, stateKey, head } = workspace;
  const [files, refs] = await Promise.all([stampsOfChanges(git, workspace.changes), pushedAndStashed(git)]);
  const sessions = openEpisodes(workspace).map(({ fields }) => fields.provider_session?.toString());
  const words = [...new Set([state, checkoutState])].flatMap((each) =>
    WORDS.flatMap((name) => each.readable(name) ?? [])
  );
  // It shows a visit to another branch that began and ended between two looks.
  const headLog = join(gitDirectoryOf(workspace.top), "logs/HEAD");
  const rest = [
    [stateKey, head, stoppedCommand(workspace.top), refs, sessions],
    // A file is replaced by a rename, which its folder's stamp shows.
    [headLog, peoplePath(variables), ...words, ...gitSettingsFiles(commonDirectory, variables)].map(stampOf),
  ];
  return { files: shortDigest(files), rest: shortDigest(JSON.stringify(rest)), sessions };
}
