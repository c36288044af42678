import * as v from "valibot";
import { readPolicy } from "../../host/settings/files.ts";
import { startAutoSync } from "../autosync/trigger.ts";
import { defineOperation } from "../operation.ts";
import { checkTaskInput, TASK_INPUT } from "../work/input.ts";
import { deriveHandover } from "./derive.ts";

export default defineOperation({
  command: "handover --derive",
  summary: "Write a handover from git and the ledger, with no words of your own",
  details: "It repeats the last written Next Action while that is not stale, and never makes it look newer.",
  example: "majordomus handover --derive",
  kind: "command",
  input: v.strictObject(TASK_INPUT),
  output: v.object({ path: v.string(), name: v.string() }),
  async run(input, env) {
    checkTaskInput(input);
    const { close, no_task: noTask } = input;
    const policy = await readPolicy(await env.checkout());
    const { path, name } = (await deriveHandover(env, { always: true, close, noTask, policy }))!;
    await startAutoSync(env, "handover");
    return { path, name };
  },
  text: ({ path }) => path,
});
