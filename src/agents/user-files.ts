// Finds the folder of an agent's settings in a user's home.
import { isAbsolute, join } from "node:path";
import { homeDirectory } from "../host/environment.ts";
import type { Variables } from "../host/git/variables.ts";
import type { UserFiles } from "./provider.ts";

/** The folder that the variable `name` gives, or else `otherwise` in the home. */
export function folderNamedBy(variables: Variables, name: string, otherwise = ""): string {
  const given = variables[name];
  return given && isAbsolute(given) ? given : join(homeDirectory(variables), otherwise);
}

export const filesIn = (folder: string, hooks: string, server: string): UserFiles => (
  { folder, hooks: join(folder, hooks), server: join(folder, server) }
);
