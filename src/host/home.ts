import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Variables } from "./git/variables.ts";

export const homeDirectory = (variables: Variables): string => variables.HOME || variables.USERPROFILE || homedir();

/** This user's own folder for the device key and the like. A relative `XDG_STATE_HOME` is void by its standard. */
export function userStateDirectory(variables: Variables): string {
  const given = variables.XDG_STATE_HOME;
  return join(given && isAbsolute(given) ? given : join(homeDirectory(variables), ".local", "state"), "majordomus");
}
