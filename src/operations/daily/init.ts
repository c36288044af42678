import * as v from "valibot";
import { SHARED_FILE } from "../../core/settings/defaults.ts";
import { parseShared } from "../../core/settings/parse.ts";
import { lines } from "../../core/text.ts";
import { historyIdentity } from "../../host/identity.ts";
import { amend } from "../../host/settings/amendments.ts";
import { editSettings } from "../../host/settings/editing.ts";
import { readDeclarations, workingFile } from "../../host/settings/files.ts";
import { defineOperation, flag } from "../operation.ts";
import { Edited, mergeAdvice } from "../trust/change.ts";
import { installPrePush } from "../work/pre-push.ts";

const PrePush = v.object({ installed: v.boolean(), path: v.string(), line: v.string() });

function prePushRows({ installed, path, line }: v.InferOutput<typeof PrePush>): string[] {
  return installed
    ? [`The pre-push hook is at ${path}.`]
    : [`Your hooks were left alone. To check pushes, add this line to ${path}:`, `  ${line}`];
}

export default defineOperation({
  command: "init",
  summary: "Pin the repository's identity in a tracked settings file",
  details: "Nothing else needs it first. The pin lets shallow clones, as in CI, tell which records are this "
    + "repository's, and outlives a merge of unrelated history. It can be run again.",
  example: "majordomus init --pre-push",
  kind: "command",
  commandLineOnly: true,
  input: v.strictObject({ pre_push: flag("Also install the git hook that holds a pushed branch to its task's scope") }),
  output: v.object({ repository: v.optional(v.string()), ...Edited, pre_push: v.optional(PrePush) }),
  async run(input, env) {
    const checkout = await env.checkout();
    const working = workingFile(checkout.top, SHARED_FILE);
    const pinned = (await readDeclarations(checkout)).shared.repository ?? (working && parseShared(working).repository);
    const repository = pinned ?? await historyIdentity(checkout);
    const changed = await editSettings(checkout, SHARED_FILE, (edit) => {
      if (repository) edit.set(["repository"], repository);
    });
    if (repository && !pinned) await amend(checkout.git, "repository", repository);
    return { repository, file: SHARED_FILE, changed, pre_push: input.pre_push ? await installPrePush(env) : undefined };
  },
  text: (result) =>
    lines(
      result.repository
        ? [`The repository's identity is pinned as ${result.repository}.`, mergeAdvice(result)]
        : "There is no commit yet, so nothing was pinned. Run majordomus init again after the first commit.",
      result.pre_push && prePushRows(result.pre_push),
    ),
});
