// One run of a hook. Each kind of event loads only its own code, because an agent is waiting.
import * as v from "valibot";
import { PROVIDER_NAMES, providerNamed } from "../../agents/index.ts";
import { type EventName, EVENTS } from "../../agents/provider.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { exists } from "../../host/files.ts";
import { areHooksOff } from "../../host/hooks-off.ts";
import { markOfInputs, saveIdle } from "../../host/idle.ts";
import { forgetWhereabouts } from "../../host/whereabouts.ts";
import { defineOperation, described } from "../operation.ts";
import { type Call, type Effect, readPayload, receiveCall } from "./call.ts";

const progress = (): Promise<typeof import("./steps.ts")> => import("./steps.ts");

async function turn(call: Call): Promise<Effect> {
  // A subagent's list is for its own errand, unless it amends the list that it shares with the session.
  if (call.steps && !(call.subagent && call.steps.isWhole)) await (await progress()).keepSteps(call, call.steps);
  const written = call.pauses ? await (await progress()).pause(call) : {};
  if (call.failed) return written;
  const { env, key, top, folder } = call;
  const visit = { top, repository: (await env.repository()).commonDirectory };
  // Taken first, so that whatever changes while this hook runs is news to the next.
  const mark = markOfInputs(visit, env.variables);
  const said = await (await import("./turn.ts")).takeTurn(call);
  if (mark && folder && call.session && call.moment === "tool" && !call.subagent && !said.context) {
    const fill = await (await import("./context-window.ts")).fillToWatch(call);
    saveIdle(env.variables, key, { ...visit, folder, mark, at: env.now().getTime(), fill });
  }
  return { ...written, ...said };
}

/** The session ends in every checkout that it has worked in. */
async function endEverywhere(call: Call): Promise<Effect> {
  const { end } = await import("./start-and-end.ts");
  const elsewhere = call.earlier.filter((top) => exists(`${top}/.git`))
    .map((top) => end({ ...call, top, env: createEnvironment({ ...call.env, directory: top }) }));
  const [written] = await Promise.all([end(call), ...elsewhere]);
  forgetWhereabouts(call.env.variables, call.key, call.env.now());
  return written;
}

async function effect(call: Call, event: EventName): Promise<Effect> {
  if (event === "start") return (await import("./start-and-end.ts")).start(call);
  if (call.move) await (await progress()).settleIn(call);
  if (event === "compact") return (await import("./compaction.ts")).compact(call);
  return event === "turn" ? turn(call) : endEverywhere(call);
}

export async function runHook(
  env: Environment,
  { provider, event }: { provider: string; event: EventName },
): Promise<Effect & { reply?: string }> {
  // It is read in any case, since an agent may report a pipe that closes early.
  const payload = await readPayload(env);
  const call = !areHooksOff(env.variables) && await receiveCall(env, providerNamed(provider), event, payload);
  if (!call) return {};
  const { context, ...written } = await effect(call, event);
  if (!context) return written;
  return { ...written, context, reply: call.provider.reply(context, event === "start" ? event : call.moment) };
}

export const captureSessionCommand = defineOperation({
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
