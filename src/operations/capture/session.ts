import * as v from "valibot";
import { hasOwnHook } from "../../providers/hook-command.ts";
import { PROVIDER_NAMES, providerNamed } from "../../providers/index.ts";
import { type EventName, EVENTS } from "../../providers/provider.ts";
import { defineOperation, described } from "../operation.ts";
import { type Call, type Effect, receiveCall } from "./call.ts";

async function effect(call: Call, event: EventName): Promise<Effect> {
  if (event === "turn") return (await import("./turn.ts")).takeTurn(call);
  if (event === "compact") return (await import("./compaction.ts")).compact(call);
  return (await import("./lifecycle.ts"))[event](call);
}

export default defineOperation({
  command: "capture session",
  summary: "Take one event from a coding agent's hook",
  details: "The agent's payload comes on standard input, and the reply is in the agent's own form. It always exits 0.",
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
  async run({ provider, event }, env) {
    const call = await receiveCall(env, providerNamed(provider));
    // An agent that also runs another's hooks is heard through its own alone.
    if (!call || call.provider.name !== provider && hasOwnHook(call.top, call.provider, event)) return {};
    const { context, ...written } = await effect(call, event);
    if (!context) return written;
    return { ...written, context, reply: call.provider.reply(context, event === "start" ? event : call.moment) };
  },
  text: ({ reply }) => reply ?? "",
});
