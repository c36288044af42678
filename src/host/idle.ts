// A session's note that its last hook found nothing to do, and on what that rested. While none of it changes, the hook
// after a tool needs no git.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { SharedSettings } from "../core/settings/defaults.ts";
import { readText, replaceIfPossible } from "./files.ts";
import type { Variables } from "./git/variables.ts";
import { homeDirectory } from "./home.ts";
import { sessionFile, type Visit } from "./whereabouts.ts";

export interface Idle extends Visit {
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
export function markOfInputs({ top, repository }: Visit, variables: Variables): string | undefined {
  const [state, home] = [join(top, ".ai/local/state"), homeDirectory(variables)];
  try {
    const settings = [
      ...["policy.yaml", "continuity.yaml"].map((name) => join(top, ".ai/repo", name)),
      join(repository, "config"),
      variables.GIT_CONFIG_GLOBAL ?? join(home, ".gitconfig"),
      join(variables.XDG_CONFIG_HOME || join(home, ".config"), "git/config"),
    ];
    return [...settings, ...readdirSync(state).map((name) => join(state, name))].map(stamp).join();
  } catch {
    return undefined;
  }
}

/** A note that cannot be written only costs time. */
export function saveIdle(variables: Variables, key: string, idle: Idle): void {
  replaceIfPossible(sessionFile(variables, key, ".idle"), JSON.stringify(idle));
}

/** The note, if it still holds for an event in `folder`. */
export function readIdle(variables: Variables, key: string, folder: string | undefined, now: number): Idle | undefined {
  try {
    const idle: Idle = JSON.parse(readText(sessionFile(variables, key, ".idle")) ?? "");
    const isCurrent = idle.folder === folder && Math.abs(now - idle.at) < GOOD_FOR_MS;
    return isCurrent && idle.mark === markOfInputs(idle, variables) ? idle : undefined;
  } catch {
    return undefined;
  }
}
