import * as v from "valibot";
import { PROVIDER_NAMES } from "../../providers/index.ts";
import { EVENTS } from "../../providers/provider.ts";
import { runHook } from "../../workflows/hooks/run-hook.ts";
import { defineOperation, described } from "../operation.ts";

export default defineOperation({
  command: "capture session",
  summary: "Take one event from a coding agent's hook",
  details: "The agent's payload comes on standard input, and the reply is in the agent's own form. "
    + "It always exits 0. With MAJORDOMUS_OFF=1 it does nothing.",
  example: "majordomus capture session --provider claude-code --event start",
  kind: "command",
  commandLineOnly: true,
  hook: true,
  input: v.strictObject({
    provider: described(v.picklist(PROVIDER_NAMES), "The agent whose settings hold the hook", "NAME"),
    event: described(v.picklist(EVENTS), "What happened", "EVENT"),
  }),
  output: v.object({
    /** What the model is told, and the same as the agent takes it. */
    context: v.optional(v.string()),
    reply: v.optional(v.string()),
    handover: v.optional(v.string()),
    checkpoint: v.optional(v.string()),
  }),
  run: (input, env) => runHook(env, input),
  text: ({ reply }) => reply ?? "",
});
