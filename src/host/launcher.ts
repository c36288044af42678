// The launcher: a script at one place in every home that runs this program, wherever and however it was installed.
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { shellWord } from "../core/text.ts";
import type { Variables } from "./git/variables.ts";
import { homeDirectory } from "./home.ts";
import { selfCommand } from "./self.ts";

/** As a shell spells it. It ignores `XDG_DATA_HOME`, which agents strip from the environment of what they start. */
export const LAUNCHER = "~/.local/share/majordomus/bin/majordomus";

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

export function programOnPath(name: string, { PATH = "" }: Variables): string | undefined {
  for (const folder of PATH.split(delimiter).filter(isAbsolute)) {
    const found = programAt(join(folder, name));
    if (found) return found;
  }
  return undefined;
}

/** What an agent with this environment types to run this program. */
export function typedCommand(variables: Variables): string {
  const self = selfCommand();
  const onPath = programOnPath("majordomus", variables);
  const launcher = programAt(launcherPath(variables));
  if (onPath && (!launcher || onPath === launcher || onPath === programAt(self.at(-1)!))) return "majordomus";
  return launcher ? LAUNCHER : self.map(shellWord).join(" ");
}
