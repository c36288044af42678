// A cache of one session: its last hook found nothing to do, given these inputs. While none of it changes, the hook
// after a tool needs no git.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { SharedSettings } from "../core/settings/defaults.ts";
import { listFolder, readText, replaceIfPossible } from "./files.ts";
import type { Variables } from "./git/variables.ts";
import { homeDirectory } from "./home.ts";
import { sessionFile, type Visit } from "./whereabouts.ts";

interface Watched extends Visit {
  /** The folder that holds the state of all worktrees. */
  home: string;
}

export interface Idle extends Watched {
  /** The folder that the payload named. */
  folder: string;
  mark: string;
  /** When it was made, in milliseconds. */
  at: number;
  /** Present while the agent may yet be asked for a handover. */
  fill?: SharedSettings["fill"];
}

/** What no file shows, such as a periodic sync that falls due or an included git config, is seen after this long. */
const GOOD_FOR_MS = 45_000;

function stamp(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  return found ? `${found.ino} ${found.size} ${found.mtimeMs}` : "";
}

/** Changes whenever the local state or a setting does. Undefined when that cannot be told. */
export function markOfInputs({ top, repository, home }: Watched, variables: Variables): string | undefined {
  const user = homeDirectory(variables);
  const states = [...new Set([top, home])].map((folder) => join(folder, ".ai/local/state"));
  try {
    const settings = [
      ...["policy.yaml", "continuity.yaml"].map((name) => join(top, ".ai/repo", name)),
      join(repository, "config"),
      variables.GIT_CONFIG_GLOBAL ?? join(user, ".gitconfig"),
      join(variables.XDG_CONFIG_HOME || join(user, ".config"), "git/config"),
    ];
    return [...settings, ...states.flatMap((state) => listFolder(state).map((name) => join(state, name)))].map(stamp)
      .join();
  } catch {
    return undefined;
  }
}

/** A cache that cannot be written only costs time. */
export function saveIdle(variables: Variables, key: string, idle: Idle): void {
  replaceIfPossible(sessionFile(variables, key, ".idle"), JSON.stringify(idle));
}

/** The cache, if it still holds for an event in `folder`. */
export function readIdle(variables: Variables, key: string, folder: string | undefined, now: number): Idle | undefined {
  try {
    const idle: Idle = JSON.parse(readText(sessionFile(variables, key, ".idle")) ?? "");
    const isCurrent = idle.folder === folder && Math.abs(now - idle.at) < GOOD_FOR_MS;
    return isCurrent && idle.mark === markOfInputs(idle, variables) ? idle : undefined;
  } catch {
    return undefined;
  }
}
