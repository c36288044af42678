import { SHARED_FILE } from "../../core/settings/defaults.ts";
import { parseShared } from "../../core/settings/parse.ts";
import { installPrePush } from "../../host/git/pre-push-hook.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { amend } from "../../host/trust/amendments.ts";
import { editSettings } from "../../workspace/settings/editing.ts";
import { historyIdentity } from "../../workspace/settings/identity.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Initialised } from "./results.ts";

/** Writes the repository's identity into the shared settings, and installs the pre-push hook if asked. */
export async function pinIdentity(workspace: Workspace, input: { pre_push?: boolean }): Promise<Initialised> {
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
