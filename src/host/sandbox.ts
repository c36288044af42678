// A coding agent may run its commands in a sandbox. Its hooks and its MCP server run outside it.
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "./git/repository.ts";
import type { Variables } from "./git/variables.ts";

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
