import * as v from "valibot";
import { Initialised, PrePush } from "../core/results/setup.ts";
import { lines } from "../core/text.ts";
import { mergeAdvice } from "../core/wording/setup.ts";
import { pinIdentity } from "../workflows/setup/init.ts";
import { defineOperation, flag } from "./operation.ts";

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
  output: Initialised,
  run: (input, env) => pinIdentity(env, input),
  text: (result) =>
    lines(
      result.repository
        ? [`The repository's identity is pinned as ${result.repository}.`, mergeAdvice(result)]
        : "There is no commit yet, so nothing was pinned. Run majordomus init again after the first commit.",
      result.pre_push && prePushRows(result.pre_push),
    ),
});
