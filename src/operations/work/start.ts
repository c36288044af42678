import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { parseScope } from "../../core/local/scope.ts";
import { BOUNDS } from "../../core/record/format.ts";
import { lines, oneLine } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { DETACHED, NO_COMMIT } from "../../host/checkout.ts";
import { randomHex } from "../../host/files.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { statePath } from "../../host/state/directory.ts";
import { CURRENT_TASK, currentTask, isActive, replaceTask } from "../../host/state/task.ts";
import { logEvent, ownerOf } from "../log.ts";
import { defineOperation, described } from "../operation.ts";
import { phrase } from "./input.ts";

export default defineOperation({
  command: "start",
  summary: "Start a task in this checkout",
  details: "A task is optional. It gives handovers a title, and gives finish and the pre-push hook a scope to hold.",
  example: `majordomus start "Round VAT per invoice" --scope src/vat,test`,
  kind: "command",
  input: v.strictObject({
    title: phrase("TITLE", "What the task is", BOUNDS.name),
    scope: v.optional(described(
      v.array(v.string()),
      "Paths that it may touch, from the top of the repository, between commas. None means everything",
      "PATHS",
    )),
    profile: v.optional(phrase("LABEL", "The kind of work (implementation by default)", BOUNDS.reference)),
    owner: v.optional(phrase("NAME", "Who does it (your user name by default)", BOUNDS.name)),
  }),
  positional: ["title"],
  output: v.object({
    id: v.string(),
    title: v.string(),
    profile: v.string(),
    owner: v.string(),
    scope: v.array(v.string()),
    path: v.string(),
  }),
  async run(input, env) {
    const scope = parseScope(input.scope ?? []);
    const [title, profile, owner] = [input.title, input.profile ?? "implementation", input.owner ?? ownerOf(env)]
      .map(oneLine);
    const { state, git, top, commonDirectory, branch = DETACHED, head = NO_COMMIT } = await env.checkout();
    const changed = await changedPaths(git);
    const now = timestamp(env.now());
    const id = `t-${now.replace(/\D/g, "")}-${randomHex(4)}`;
    await state.locked("task", async () => {
      const before = currentTask(state);
      if (isActive(before)) {
        const remedy = "End it first with majordomus finish or majordomus handover --close.";
        throw new Failure("state", "task_active", `Task ${before.id} (${oneLine(before.title)}) is active. ${remedy}`);
      }
      replaceTask(state, {
        id,
        task: title,
        profile,
        owner,
        scope,
        started_at: now,
        checkpoint_at: now,
        outcome: "active",
        repository_id: commonDirectory,
        worktree: top,
        branch,
        head,
        working_tree: changed.length > 0 ? "dirty" : "clean",
      });
      await logEvent(env, { event: "task.started", task_id: id, profile, owner, scope });
    });
    return { id, title, profile, owner, scope, path: statePath(CURRENT_TASK) };
  },
  text: ({ id, title, scope, path }) =>
    lines(`Started ${id}: ${title}`, `Scope: ${scope.join(", ") || "everything"}`, path),
});
