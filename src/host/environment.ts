// Where this process runs: the platform, the home folder, the variables that switch something off, and an agent's
// sandbox. A coding agent may run its commands in a sandbox, but its hooks and its MCP server run outside it.
import { closeSync, openSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, sep } from "node:path";
import process from "node:process";
import { Failure } from "../core/failure.ts";
import type { Repository } from "./git/repository.ts";
import type { Variables } from "./git/variables.ts";

export const homeDirectory = (variables: Variables): string => variables.HOME || variables.USERPROFILE || homedir();

/** A path in the home as people write it. Any other stays as it is. */
export function withTilde(path: string, variables: Variables): string {
  const home = join(homeDirectory(variables), sep);
  return path.startsWith(home) ? `~/${path.slice(home.length)}` : path;
}

/** Our folder in the one that an XDG variable names. A relative value is void by its standard. */
const ownFolderIn = (given: string | undefined, usual: string): string =>
  join(given && isAbsolute(given) ? given : usual, "majordomus");

/** This user's own folder for the device key and the like. */
export const userStateDirectory = (variables: Variables): string =>
  ownFolderIn(variables.XDG_STATE_HOME, join(homeDirectory(variables), ".local", "state"));

/** Under sudo the home may be another user's. Windows has no such owners. */
export function isOwnPath(path: string): boolean {
  try {
    return statSync(path).uid === (process.getuid?.() ?? 0);
  } catch {
    return false;
  }
}

/** This user's folder for what only saves time. There is none where the home is missing or not theirs. */
export function userCacheDirectory(variables: Variables): string | undefined {
  const home = homeDirectory(variables);
  return isOwnPath(home) ? ownFolderIn(variables.XDG_CACHE_HOME, join(home, ".cache")) : undefined;
}

/** Where hooks keep what they need. It ignores `XDG_DATA_HOME`, which agents strip from what they start. */
export const USER_DATA = "~/.local/share/majordomus";

export const userDataDirectory = (variables: Variables): string => join(homeDirectory(variables), USER_DATA.slice(2));

/** The variables that say where the device key, git's settings and its credentials are. None holds a secret. */
export const LOCATIONS = [
  "XDG_STATE_HOME",
  "XDG_CONFIG_HOME",
  "XDG_CACHE_HOME",
  "XDG_RUNTIME_DIR",
  "DBUS_SESSION_BUS_ADDRESS",
  "SSH_AUTH_SOCK",
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_SYSTEM",
];

/** `MAJORDOMUS_OFF=1` is for a script or a CI job whose agent should neither be briefed nor leave anything. */
export const areHooksOff = ({ MAJORDOMUS_OFF = "" }: Variables): boolean =>
  !/^(|0|false|no|off)$/i.test(MAJORDOMUS_OFF);

/** Whether this device's key is a value that `pair --sandbox` printed. A bare secret key is a device like any other. */
export const isSandbox = ({ MAJORDOMUS_DEVICE_KEY = "" }: Variables): boolean =>
  !/^\s*([0-9a-f]{64})?\s*$/i.test(MAJORDOMUS_DEVICE_KEY);

/** The variable that tells a watcher which one it is. */
export const WATCHER_ID = "MAJORDOMUS_WATCHER";

/** The variable that tells an MCP server which folder it is for, where its agent starts it elsewhere. */
export const SERVER_FOLDER = "MAJORDOMUS_FOLDER";

/** As Node names it. Whatever differs by platform takes this as an argument, so that every choice can be tested. */
export const PLATFORM: string = process.platform;

const IN_A_TERMINAL = "What you wrote is saved: majordomus leave publishes it from a terminal that has the variables.";

const CAUSES = {
  environment: "This agent starts the MCP server without its environment, and no start hook has noted that here "
    + `lately, so a password from it could not be kept out of a record. ${IN_A_TERMINAL} To publish through MCP, run `
    + "majordomus setup, approve the hooks as it says, and start a new session.",
  device_key: "This agent starts the MCP server without MAJORDOMUS_DEVICE_KEY, so it would sign as another device. "
    + `${IN_A_TERMINAL} To publish through MCP, pass that variable on in the agent's settings for the server.`,
};

/** An MCP server that lacks part of its agent's environment says so in a variable, which every step can see. */
export const withheld = (what: keyof typeof CAUSES): Variables => ({ MAJORDOMUS_WITHHELD: what });

export const isWithheld = (variables: Variables): boolean => Boolean(variables.MAJORDOMUS_WITHHELD);

/** Publishing and making a device key both need the agent's whole environment, so they call this first. */
export function refuseIfWithheld({ MAJORDOMUS_WITHHELD: what }: Variables): void {
  if (what === "environment" || what === "device_key") {
    throw new Failure("declined", "environment_withheld", CAUSES[what]);
  }
}

/** It opens a file for writing and writes nothing. Asking with `access` would need a further permission on Deno. */
export function isStoreReadOnly({ commonDirectory }: Repository): boolean {
  try {
    closeSync(openSync(join(commonDirectory, "HEAD"), "r+"));
    return false;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "EROFS" || code === "EPERM";
  }
}

/** Codex's sandbox makes git's folder read-only, and has no network. */
export const cannotSync = (repository: Repository, variables: Variables): boolean =>
  isStoreReadOnly(repository) || variables.CODEX_SANDBOX_NETWORK_DISABLED === "1";

export const READ_ONLY = "Git's folder is read-only here, as it is in Codex's sandbox.";

export const outsideSandbox = (command: string): string =>
  `Use the MCP tool majordomus_${command}, or run majordomus ${command} outside the sandbox.`;
