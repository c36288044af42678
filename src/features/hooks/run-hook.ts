// One run of a hook. Each kind of event loads only its own code, because an agent is waiting.
import * as v from "valibot";
import { PROVIDER_NAMES, providerNamed } from "../../agents/index.ts";
import { type EventName, EVENTS } from "../../agents/provider.ts";
import { areHooksOff } from "../../host/environment.ts";
import { exists } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";
import { forgetSessionPlaces, markOfInputs, saveIdle } from "../../host/session-places.ts";
import { withWorkspace } from "../../workspace/open.ts";
import { defineOperation, described } from "../operation.ts";
import { type Call, type Effect, readPayload, receiveCall, visitTo } from "./call.ts";

const steps = (): Promise<typeof import("./steps.ts")> => import("./steps.ts");

async function turn(call: Call): Promise<Effect> {
  // A subagent's list is for its own errand, unless it amends the list that it shares with the session.
  if (call.steps && !(call.subagent && call.steps.isWhole)) await (await steps()).keepSteps(call, call.steps);
  const written = call.pauses ? await (await steps()).handOverAtPause(call) : {};
  if (call.failed) return written;
  const { workspace, key, folder } = call;
  const watched = { ...visitTo(workspace), home: workspace.state.top };
  // Taken first, so that whatever changes while this hook runs is news to the next.
  const mark = markOfInputs(watched, workspace.variables);
  const said = await (await import("./turn.ts")).takeTurn(call);
  if (mark && folder && call.session && call.moment === "tool" && !call.subagent && !said.context) {
    const fill = await (await import("./context-window.ts")).fillToWatch(call);
    saveIdle(workspace.variables, key, { ...watched, folder, mark, at: workspace.now().getTime(), fill });
  }
  return { ...written, ...said };
}

/** The session ends in every checkout that it has worked in. */
async function endEverywhere(call: Call): Promise<Effect> {
  const { end } = await import("./start-and-end.ts");
  const elsewhere = call.earlier.filter((top) => exists(`${top}/.git`))
    .map((directory) => withWorkspace({ ...call.workspace, directory }, (workspace) => end({ ...call, workspace })));
  const [written] = await Promise.all([end(call), ...elsewhere]);
  forgetSessionPlaces(call.workspace.variables, call.key, call.workspace.now());
  return written;
}

async function effect(call: Call, event: EventName): Promise<Effect> {
  if (event === "start") return (await import("./start-and-end.ts")).start(call);
  if (call.movedSince) await (await steps()).settleIn(call);
  if (event === "compact") return (await import("./compaction.ts")).compact(call);
  if (event === "pause") return (await steps()).handOverAtPause(call);
  return event === "turn" ? turn(call) : endEverywhere(call);
}

export async function runHook(
  { provider, event }: { provider: string; event: EventName },
  invocation: Invocation,
): Promise<Effect & { reply?: string }> {
  // It is read in any case, since an agent may report a pipe that closes early.
  const payload = await readPayload(invocation);
  const call = !areHooksOff(invocation.variables)
    && await receiveCall(invocation, providerNamed(provider), event, payload);
  if (!call) return {};
  const { context, ...written } = await effect(call, event).finally(() => call.workspace.git.close());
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
  run: runHook,
  text: ({ reply }) => reply ?? "",
});
