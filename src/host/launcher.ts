// The launcher: a script at one place in every home that runs this program, wherever and however it was installed.
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { join, posix, win32 } from "node:path";
import { shellWord } from "../core/text.ts";
import { homeDirectory, PLATFORM, USER_DATA } from "./environment.ts";
import { type Variables, withPlainNames } from "./git/variables.ts";
import { selfCommand } from "./self.ts";

/** As a shell spells it. */
export const LAUNCHER = `${USER_DATA}/bin/majordomus`;

/** With this flag a hook or the MCP server does nothing outside the clones where `setup` has run. */
export const IF_SET_UP = "--if-set-up";

export const launcherPath = (variables: Variables): string => join(homeDirectory(variables), LAUNCHER.slice(2));

/** Where `path` leads, if that is a program. */
export function programAt(path: string): string | undefined {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile() ? realpathSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The files that a shell tries for a command, in order. */
export function pathCandidates(name: string, variables: Variables, platform: string): string[] {
  const { PATH = "", PATHEXT = ".COM;.EXE;.BAT;.CMD" } = withPlainNames(variables, platform);
  const [paths, extensions] = platform === "win32" ? [win32, PATHEXT.toLowerCase().split(";")] : [posix, [""]];
  return PATH.split(paths.delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1")).filter(paths.isAbsolute)
    .flatMap((folder) => extensions.map((extension) => paths.join(folder, name + extension)));
}

export function programOnPath(name: string, variables: Variables): string | undefined {
  for (const path of pathCandidates(name, variables, PLATFORM)) {
    const found = programAt(path);
    if (found) return found;
  }
  return undefined;
}

/**
 * Agents on Windows run a command with cmd.exe, PowerShell or Git Bash, and only the last finds `sh`. Git runs an alias
 * in its own `sh` on every platform. This is the setting that makes `git majordomus` run `script`.
 */
export const gitAlias = (script: string): string => `alias.majordomus=!${script}`;

/** The program and arguments that run the launcher at `path`, which is a script for `sh`. */
export const launcherCommand = (path: string, platform: string): string[] =>
  platform === "win32" ? ["git", "-c", gitAlias(LAUNCHER), "majordomus"] : [path];

/** What an agent with this environment types to run this program. */
export function typedCommand(variables: Variables, platform = PLATFORM): string {
  const self = selfCommand();
  const onPath = programOnPath("majordomus", variables);
  const launcher = programAt(launcherPath(variables));
  // There npm puts a script on the PATH, not a link, so which copy it runs cannot be told.
  if (platform === "win32" && (onPath || launcher)) {
    return onPath ? "majordomus" : `git -c "${gitAlias(LAUNCHER)}" majordomus`;
  }
  if (onPath && (!launcher || onPath === launcher || onPath === programAt(self.at(-1)!))) return "majordomus";
  return launcher ? LAUNCHER : self.map(shellWord).join(" ");
}
