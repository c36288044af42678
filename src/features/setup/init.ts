// The `init` command. It pins the repository's identity in the shared settings, and can install the pre-push hook.
import * as v from "valibot";
import { SHARED_FILE } from "../../core/settings/defaults.ts";
import { parseShared } from "../../core/settings/parse.ts";
import { lines } from "../../core/text.ts";
import { installPrePush } from "../../host/git/pre-push-hook.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { amend } from "../../host/trust/amendments.ts";
import { inCheckout } from "../../workspace/open.ts";
import { editSettings } from "../../workspace/settings/editing.ts";
import { historyIdentity } from "../../workspace/settings/identity.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { defineOperation, flag } from "../operation.ts";
import { Edited, mergeAdvice } from "../people/trust-list.ts";

const PrePush = v.object({ installed: v.boolean(), path: v.string(), line: v.string() });

const Initialised = v.object({ repository: v.optional(v.string()), ...Edited, pre_push: v.optional(PrePush) });
type Initialised = v.InferOutput<typeof Initialised>;

async function pinIdentity(workspace: Workspace, input: { pre_push?: boolean }): Promise<Initialised> {
  const working = workingFile(workspace, SHARED_FILE);
  const pinned = (await readDeclarations(workspace)).shared.repository ?? (working && parseShared(working).repository);
  const repository = pinned ?? await historyIdentity(workspace);
  const changed = await editSettings(workspace, SHARED_FILE, (edit) => {
    if (repository) edit.set(["repository"], repository);
  });
  if (repository && !pinned) await amend(workspace.git, "repository", repository);
  return {
    repository,
    file: SHARED_FILE,
    changed,
    pre_push: input.pre_push ? await installPrePush(workspace.git, workspace.config, workspace.variables) : undefined,
  };
}

function prePushRows({ installed, path, line }: v.InferOutput<typeof PrePush>): string[] {
  return installed
    ? [`The pre-push hook is at ${path}.`]
    : [`Your hooks were left alone. To check pushes, add this line to ${path}:`, `  ${line}`];
}

export const initCommand = defineOperation({
  command: "init",
  summary: "Pin the repository's identity in a tracked settings file",
  details: "Nothing else needs it first. The pin lets shallow clones, as in CI, tell which records are this "
    + "repository's, and outlives a merge of unrelated history. It can be run again.",
  example: "majordomus init --pre-push",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ pre_push: flag("Also install the git hook that holds a pushed branch to its task's scope") }),
  output: Initialised,
  run: inCheckout(pinIdentity),
  text: (result) =>
    lines(
      result.repository
        ? [`The repository's identity is pinned as ${result.repository}.`, mergeAdvice(result)]
        : "There is no commit yet, so nothing was pinned. Run majordomus init again after the first commit.",
      result.pre_push && prePushRows(result.pre_push),
    ),
});
