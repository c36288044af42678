// What a session leaves behind while it is still open: its to-do list, and a handover when it is cut off.
import { asFailure } from "../../core/failure.ts";
import { withRelativePaths, withShortHomes } from "../../core/handover/local-paths.ts";
import { changeSteps, isOpen, type Step, type StepChange } from "../../core/state/progress.ts";
import { namesOfTop } from "../../host/checkout.ts";
import { createEnvironment, type Environment } from "../../host/environment.ts";
import { homeDirectory } from "../../host/home.ts";
import { StateDirectory } from "../../host/state-directory.ts";
import type { Episode } from "../../workspace/state/episodes.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { editSteps, soundStepLists } from "../../workspace/state/steps.ts";
import { episodeOf, openEpisode } from "../sessions/open.ts";
import { Receipt } from "../sessions/receipt.ts";
import { startAutoSync } from "../sync/background.ts";
import { type Call, type Effect, origin } from "./call.ts";
import { receiveEvent } from "./events.ts";

/** The session's episode here. It is opened if there is none, as when the session began in another checkout. */
async function episodeFor(call: Call): Promise<Episode> {
  const checkout = await call.env.checkout();
  const open = episodeOf(checkout.state, origin(call));
  if (open) return open;
  const [changed, policy] = await Promise.all([checkout.changes.paths(), new LenientReader().policy(checkout)]);
  return (await openEpisode(call.env, { caller: origin(call), policy, changed, since: call.move?.since })).episode;
}

/** A failure goes to the ledger, where `doctor` finds it, and the hook goes on. */
async function recordingFailure(call: Call, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    new Receipt(call.env, await call.env.checkout(), "turn", origin(call)).failed(asFailure(error).message);
  }
}

async function edit(call: Call, change: (steps: Step[]) => Step[]): Promise<[Step[], Step[]]> {
  const [{ state }, { id }] = await Promise.all([call.env.checkout(), episodeFor(call)]);
  return editSteps(state, { session: call.key, episode: id, changed_at: call.env.now().getTime() }, change);
}

/** Opens an episode in the checkout that the session has moved to, and brings its list along. */
export const settleIn = (call: Call): Promise<void> =>
  recordingFailure(call, async () => {
    await episodeFor(call);
    if (!call.move?.from) return;
    const left = new StateDirectory(call.move.from, []);
    const list = soundStepLists(left).find(({ session }) => session === call.key);
    if (!list) return;
    await edit(call, () => list.steps);
    await editSteps(left, list, () => []);
  });

/** A background sync must derive this session's handover, though a later session is open too. */
const asSession = ({ env, session }: Call): Environment =>
  createEnvironment({ ...env, variables: { ...env.variables, MAJORDOMUS_PROVIDER_SESSION: session } });

const openTexts = (steps: Step[]): string => steps.filter(isOpen).map(({ text }) => text).join("\n");

export const keepSteps = (call: Call, { isWhole, steps }: StepChange): Promise<void> =>
  recordingFailure(call, async () => {
    const { variables } = call.env;
    const tops = namesOfTop(await call.env.checkout(), variables);
    // Nobody is there to mend a step whose path would stop the publication.
    const portable = steps.map((step) => ({
      ...step,
      text: step.text && withShortHomes(withRelativePaths(step.text, tops), homeDirectory(variables)),
    }));
    const [before, after] = await edit(call, (list) => changeSteps(list, { isWhole, steps: portable }));
    // A lid may close at any moment, so this does not wait for the periodic sync.
    if (openTexts(before) !== openTexts(after)) await startAutoSync(asSession(call), "steps");
  });

/** The episode stays open, since the session may go on. */
export async function pause(call: Call): Promise<Effect> {
  const { handover } = await receiveEvent(call.env, { ...origin(call), event: "pause", reason: call.reason });
  if (handover) await startAutoSync(call.env, "handover");
  return { handover };
}
