// Where each running agent session has worked. It is kept in the home folder, because a hook that runs in one checkout
// must find the others, and an MCP server must find the one that its session has moved to.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { modifiedAt, readText, replaceIfPossible } from "./files.ts";
import type { Variables } from "./git/variables.ts";
import { homeDirectory } from "./home.ts";

const KEPT_MS = 14 * 86_400_000;

export interface Visit {
  top: string;
  /** Git's common directory, which tells a worktree from another repository. */
  repository: string;
}

export interface Whereabouts {
  /** The folder in which the agent was started, and when, in milliseconds. */
  folder: string;
  began: number;
  /** The checkout that it is in now comes last. None, when it began outside any. */
  visits: Visit[];
}

/** No `XDG_` variable counts here, because a server may lack it. */
const folderOf = (variables: Variables): string => join(homeDirectory(variables), ".local/share/majordomus/sessions");

const fileName = (key: string): string => key.replace(/[^\w-]/g, "_").slice(0, 160);

/** `key` is the agent's name, a space and the session's id. */
export const sessionFile = (variables: Variables, key: string, extension = ""): string =>
  join(folderOf(variables), fileName(key) + extension);

/** A damaged file counts as none. */
function readFile(path: string): Whereabouts | undefined {
  try {
    const found = JSON.parse(readText(path) ?? "");
    const texts = [found.folder, ...found.visits.flatMap(({ top, repository }: Visit) => [top, repository])];
    return Number.isFinite(found.began) && texts.every((text) => typeof text === "string") ? found : undefined;
  } catch {
    return undefined;
  }
}

export const readWhereabouts = (variables: Variables, key: string): Whereabouts | undefined =>
  readFile(sessionFile(variables, key));

/** A home that cannot be written to must not stop a hook. The session then stays with the folder of each event. */
export function saveWhereabouts(variables: Variables, key: string, whereabouts: Whereabouts): void {
  replaceIfPossible(sessionFile(variables, key), `${JSON.stringify(whereabouts)}\n`);
}

function files(variables: Variables): { name: string; path: string; written: number }[] {
  const folder = folderOf(variables);
  try {
    return readdirSync(folder).map((name) => {
      const path = join(folder, name);
      return { name, path, written: modifiedAt(path) ?? 0 };
    });
  } catch {
    return [];
  }
}

/** The sessions of one agent that began or moved after `since`. */
export function whereaboutsSince(variables: Variables, agent: string, since: number): Whereabouts[] {
  return files(variables).filter(({ name, written }) => name.startsWith(fileName(`${agent} `)) && written >= since)
    .flatMap(({ path }) => readFile(path) ?? []);
}

/** Also forgets the sessions that never said that they had ended. */
export function forgetWhereabouts(variables: Variables, key: string, now: Date): void {
  for (const { name, path, written } of files(variables)) {
    try {
      if (name.split(".")[0] === fileName(key) || now.getTime() - written > KEPT_MS) rmSync(path);
    } catch {
      // Another hook was first.
    }
  }
}
