// Installs the git hook that holds each pushed branch to its task.
import { join } from "node:path";
import type { Environment } from "../../host/environment.ts";
import { createFile, readText } from "../../host/files.ts";

const CHECK = "finish --check --pushed -";

/** Only a refusal (10) stops the push. A missing or failing program does not. */
const LINE = `if command -v majordomus >/dev/null; then majordomus ${CHECK} || [ $? -ne 10 ] || exit 1; fi`;

const SCRIPT = `#!/bin/sh\n# Written by majordomus init --pre-push. Delete this file to push unchecked.\n${LINE}\n`;

/** A hook of the user's is never altered: then `installed` is false, and `line` is for them to add to `path`. */
export async function installPrePush(env: Environment): Promise<{ installed: boolean; path: string; line: string }> {
  const [{ git }, config] = await Promise.all([env.repository(), env.config()]);
  const path = join(await git.text(["rev-parse", "--path-format=absolute", "--git-path", "hooks"]), "pre-push");
  if (config.get("core.hookspath") === undefined) createFile(path, SCRIPT, 0o755);
  return { installed: readText(path)?.includes(CHECK) ?? false, path, line: LINE };
}
