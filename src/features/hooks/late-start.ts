// Opens and briefs a session whose start was never seen, or was still running when its first prompt went to the model.
import { decideLateStart, type LateStart } from "../../core/briefing/late-start.ts";
import { textField } from "../../core/state/fields.ts";
import { shortDigest } from "../../host/digest.ts";
import { readSessionPlaces, saveSessionPlaces } from "../../host/session-places.ts";
import { refreshHead } from "../../workspace/open.ts";
import { type AgentSession, changeSession, readSession } from "../../workspace/state/agent-sessions.ts";
import { episodeOf, openEpisodes } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { asCaller, type Call, type Effect } from "./call.ts";
import { noteActivity } from "./note-activity.ts";
import { visitTo } from "./place.ts";
import { recordingFailure } from "./recording-failure.ts";

/** Longer than a start waits for its fetch, and shorter than the ten seconds that an agent gives a hook. */
const PATIENCE_MS = 7_500;

/** A session that is first seen after a tool has been at work for a while, and what changed in this time is its own. */
const UNSEEN_MS = 10 * 60_000;

const isOpen = (call: Call): boolean => episodeOf(call.workspace, asCaller(call)) !== undefined;

/** The hooks of one session take turns at starting it, so that it is fetched for once. */
const whileStarting = <T>({ workspace, key }: Call, work: () => Promise<T>): Promise<T> =>
  workspace.checkoutState.locked(`start-${shortDigest(key, 16)}`, work, PATIENCE_MS);

const start = async (call: Call): Promise<string | undefined> =>
  (await (await import("./start-and-end.ts")).startHook(call)).context;

/** The briefing of a session that another hook has opened. */
async function briefOpened(call: Call): Promise<string | undefined> {
  if (!(await new LenientReader().policy(call.workspace)).briefingOnStart) return undefined;
  return (await import("./await-arrival.ts")).briefAfterStart(call);
}

/** Does what the session's start would have done. */
async function openLate(call: Call): Promise<string | undefined> {
  const { workspace, key, moment } = call;
  const now = workspace.now().getTime();
  const since = (call.isNew ? undefined : call.movedSince)
    ?? (moment === "tool" ? new Date(now - UNSEEN_MS) : undefined);
  if (!readSessionPlaces(workspace.variables, key)) {
    const places = { folder: workspace.directory, began: since?.getTime() ?? now, visits: [visitTo(workspace)] };
    saveSessionPlaces(workspace.variables, key, places);
  }
  await noteActivity(call, "start");
  // Before the fetch, so that no code is taken under an agent in mid-turn.
  if (moment === "tool") await noteActivity(call, "turn");
  if (since) await (await import("./steps.ts")).followSession({ ...call, movedSince: since });
  return start(call);
}

function lateStartOf(call: Call, { briefing }: AgentSession): LateStart | undefined {
  const { workspace, provider, moment } = call;
  const open = openEpisodes(workspace).filter(({ fields }) => textField(fields, "provider") === provider.name);
  return decideLateStart({
    moment,
    isHeard: provider.hears.includes(moment),
    briefing,
    hasBegun: call.earlier.length > 0 || isOpen(call),
    mayBeSubagent: !!provider.hidesSubagents && open.length > 0,
  });
}

/**
 * For a turn of any agent, before its activity is noted. Gives the briefing if the session has had none and the model
 * hears this hook. Where it does not, the session is opened now and a later call gives the briefing.
 */
export async function briefIfMissed(call: Call): Promise<string | undefined> {
  const { workspace, key } = call;
  if (!call.session || call.subagent) return undefined;
  let context: string | undefined;
  await recordingFailure(call, async () => {
    const seen = readSession(workspace.state, key);
    const step = lateStartOf(call, seen);
    if (!step) return;
    // Before the wait, so that a start which is still running learns that it is late.
    const before = await changeSession(workspace.state, key, ({ briefing }) => {
      const hasStartEnded = briefing === "given" && seen.briefing !== "given";
      return { briefing: step === "brief" || hasStartEnded ? "given" : "owed" };
    });
    // Tools run side by side, and the hook of another was first.
    if (before.briefing === "given" && call.moment === "tool") return;
    const briefing = await whileStarting(call, async () => {
      if (!isOpen(call)) return openLate(call);
      // The start that this hook has waited for may have taken code, and moved the branch.
      await refreshHead(workspace);
      return step === "brief" ? await briefOpened(call) : undefined;
    }).catch(async (error) => {
      await changeSession(workspace.state, key, { briefing: "owed" });
      throw error;
    });
    if (step === "brief") context = briefing;
  });
  return context;
}

/** A start that a prompt may overtake. Unless its agent waits for it, it is in time only if it ends before any prompt. */
export async function racingStart(call: Call): Promise<Effect> {
  const { state } = call.workspace;
  let effect: Effect | undefined;
  await recordingFailure(call, () =>
    whileStarting(call, async () => {
      const before = await changeSession(state, call.key, ({ briefing }) => ({
        briefing: briefing === "owed" ? briefing : "begun",
      }));
      const isOvertaken = before.briefing === "owed" && isOpen(call);
      // A late start still gives its briefing, since a turn may use no tool.
      effect = { context: await (isOvertaken ? briefOpened(call) : start(call)) };
      await changeSession(state, call.key, ({ briefing }) => ({
        briefing: briefing === "owed" && call.provider.startsUnawaited ? briefing : "given",
      }));
    }));
  // The briefing is given even when the state cannot be written.
  return effect ?? { context: await start(call) };
}
