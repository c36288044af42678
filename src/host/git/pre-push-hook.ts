// Installs the git hook that holds each pushed branch to its task.
import { isAbsolute, join } from "node:path";
import { shellWord } from "../../core/text.ts";
import { createFile, readText, replaceFile } from "../files.ts";
import { LAUNCHER, typedCommand } from "../launcher.ts";
import { selfCommand } from "../self.ts";
import type { GitConfig } from "./config.ts";
import type { Git } from "./git.ts";
import type { Variables } from "./variables.ts";

/** Only a refusal (10) stops the push. A missing or failing program does not. */
const CHECK = "finish --check --pushed - || [ $? -ne 10 ] || exit 1";

/** The hook stays in this clone, so it may name this installation, and look further when that has gone. */
function script(): string {
  const self = selfCommand();
  const isThere = self.filter(isAbsolute).map((path) => `[ -e ${shellWord(path)} ]`).join(" && ");
  return `#!/bin/sh
# Written by majordomus init --pre-push. Delete this file to push unchecked.
if ${isThere}; then set -- ${self.map(shellWord).join(" ")}
elif [ -x ${LAUNCHER} ]; then set -- ${LAUNCHER}
elif command -v majordomus >/dev/null; then set -- majordomus
else echo "majordomus is not installed here, so this push was not checked." >&2; exit 0
fi
"$@" ${CHECK}
`;
}

const withoutInstallation = (hook: string): string => hook.replace(/^if .*; then set -- .*$/m, "");

/** A hook of the user's is never altered: then `installed` is false, and `line` is for them to add to `path`. */
export async function installPrePush(
  git: Git,
  config: GitConfig,
  variables: Variables,
): Promise<{ installed: boolean; path: string; line: string }> {
  const path = join(await git.text(["rev-parse", "--path-format=absolute", "--git-path", "hooks"]), "pre-push");
  if (config.get("core.hookspath") === undefined && !createFile(path, script(), 0o755)) {
    const isOurs = withoutInstallation(readText(path) ?? "") === withoutInstallation(script());
    if (isOurs) replaceFile(path, script(), 0o755);
  }
  const installed = readText(path)?.includes("finish --check --pushed") ?? false;
  return { installed, path, line: `${typedCommand(variables)} ${CHECK}` };
}
