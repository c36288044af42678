import * as v from "valibot";
import { Failure } from "../../core/failure.ts";
import { readPolicy } from "../../host/settings/files.ts";
import { startAutoSync } from "../autosync/trigger.ts";
import { defineOperation, flag } from "../operation.ts";
import { deriveHandover } from "./derive.ts";

export default defineOperation({
  command: "handover --derive",
  summary: "Write a handover from git and the ledger, with no words of your own",
  details: "It repeats the last written Next Action while that is not stale, and never makes it look newer.",
  example: "majordomus handover --derive",
  kind: "command",
  input: v.strictObject({
    close: flag("Mark the active task as handed over"),
    no_task: flag("Write it with no task, even if one is active"),
  }),
  output: v.object({ path: v.string(), name: v.string() }),
  async run({ close, no_task: noTask }, env) {
    if (close && noTask) {
      throw new Failure("usage", "usage", "--close is about the task that --no-task leaves out. Give one of them.");
    }
    const policy = await readPolicy(await env.checkout());
    const { path, name } = (await deriveHandover(env, { always: true, close, noTask, policy }))!;
    await startAutoSync(env, "handover");
    return { path, name };
  },
  text: ({ path }) => path,
});
