// What a session leaves behind while it is still open: its to-do list, and a handover when it is cut off.
import { asFailure } from "../../core/failure.ts";
import { withRelativePaths, withShortHomes } from "../../core/handover/local-paths.ts";
import { changeSteps, isOpen, type Step, type StepChange } from "../../core/state/progress.ts";
import { homeDirectory } from "../../host/environment.ts";
import { changeSession } from "../../workspace/state/agent-sessions.ts";
import { type Episode, episodeOf, inSession } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { namesOfTop } from "../../workspace/workspace.ts";
import { openEpisode } from "../sessions/open.ts";
import { Receipt } from "../sessions/receipt.ts";
import { startAutoSync } from "../sync/background.ts";
import { asCaller, type Call, type Effect } from "./call.ts";
import { receiveEvent } from "./events.ts";

/** The session's episode here. It is opened if there is none, as when the session began in another checkout. */
async function episodeFor(call: Call): Promise<Episode> {
  const { workspace } = call;
  const open = episodeOf(workspace, asCaller(call));
  if (open) return open;
  const [changed, policy] = await Promise.all([workspace.changes.paths(), new LenientReader().policy(workspace)]);
  return (await openEpisode(workspace, { caller: asCaller(call), policy, changed, since: call.movedSince })).episode;
}

/** A failure goes to the ledger, where `doctor` finds it, and the hook goes on. */
async function recordingFailure(call: Call, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    new Receipt(call.workspace, "turn", asCaller(call)).failed(asFailure(error).message);
  }
}

/** Changes the session's list, and gives its steps as they were and as they are. An unchanged list keeps its date. */
async function edit(call: Call, change: (steps: Step[]) => Step[]): Promise<[before: Step[], after: Step[]]> {
  const { workspace, key } = call;
  const { id: episode } = await episodeFor(call);
  let steps: Step[] = [];
  const before = await changeSession(workspace.state, key, ({ list }) => {
    steps = change(list?.steps ?? []);
    if (JSON.stringify(steps) === JSON.stringify(list?.steps ?? [])) return {};
    const changed_at = Math.max(workspace.now().getTime(), (list?.changed_at ?? 0) + 1);
    return { list: { episode, changed_at, checkout: workspace.worktreeId, branch: workspace.stateKey, steps } };
  });
  return [before.list?.steps ?? [], steps];
}

/** Opens an episode in the checkout that the session has moved to. Its list is that episode's from now on. */
export const followSession = (call: Call): Promise<void> =>
  recordingFailure(call, async () => {
    const { workspace, key } = call;
    const { id: episode } = await episodeFor(call);
    const moved = {
      episode,
      checkout: workspace.worktreeId,
      branch: workspace.stateKey,
      changed_at: workspace.now().getTime(),
    };
    await changeSession(workspace.state, key, ({ list }) => ({ list: list && { ...list, ...moved } }));
  });

const openTexts = (steps: Step[]): string => steps.filter(isOpen).map(({ text }) => text).join("\n");

export const keepSteps = (call: Call, { isWhole, steps }: StepChange): Promise<void> =>
  recordingFailure(call, async () => {
    const tops = namesOfTop(call.workspace);
    const home = homeDirectory(call.workspace.variables);
    // A path of this machine in a step would stop the publication, and nobody would be there to mend it.
    const portable = steps.map((step) => ({
      ...step,
      text: step.text && withShortHomes(withRelativePaths(step.text, tops), home),
    }));
    const [before, after] = await edit(call, (list) => changeSteps(list, { isWhole, steps: portable }));
    // The machine may sleep at any moment, so this session's list is sent now and not by the periodic sync.
    if (openTexts(before) !== openTexts(after)) await startAutoSync(inSession(call.workspace, call.session), "steps");
  });

/** The episode stays open, since the session may go on. */
export async function handOverAtPause(call: Call): Promise<Effect> {
  const { handover } = await receiveEvent(call.workspace, { ...asCaller(call), event: "pause", reason: call.reason });
  if (handover) await startAutoSync(call.workspace, "handover");
  return { handover };
}
