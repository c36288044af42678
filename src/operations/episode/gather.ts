// Gathers the facts of a briefing. It writes nothing, and reads the store's state from continuity.json alone.
import type { BriefingFacts, Travel } from "../../core/briefing/facts.ts";
import { textField } from "../../core/local/fields.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { type Checkout, DETACHED } from "../../host/checkout.ts";
import type { Environment } from "../../host/environment.ts";
import { changedPaths } from "../../host/git/changes.ts";
import { readContinuity } from "../../host/state/continuity.ts";
import { readDecisions } from "../../host/state/decisions.ts";
import { openEpisodes } from "../../host/state/episodes.ts";
import { isCarried, type Note, readNote } from "../../host/state/notes.ts";
import { openQuestions } from "../../host/state/questions.ts";
import { FOLLOWS, resolveNotes, spokenBy } from "../../host/state/resolution.ts";
import { currentTask, findTask } from "../../host/state/task.ts";
import { Labeller } from "./evidence.ts";
import { waitingOffer } from "./offers.ts";
import type { Reading } from "./reading.ts";

const NO_TRAVEL: Travel = { offers: [], unpublished: false, pending: 0 };

export function travelOf(checkout: Checkout, now: Date, authored?: Note): Travel {
  const { offers: known, published, completed, pending = 0, refusal, last_sync } = readContinuity(checkout.state);
  const { branch = DETACHED } = checkout;
  const offers = known.map((offer) => waitingOffer(offer, now));
  const here = <T>(byBranch: Record<string, T> = {}): T | undefined =>
    Object.hasOwn(byBranch, branch) ? byBranch[branch] : undefined;
  const sent = here(published);
  const hasLeft = ({ name }: Note): boolean =>
    sent !== undefined && (sent === name || readNote(checkout, "handover", sent)?.fields[FOLLOWS] === name);
  return {
    offers,
    movedOn: offers[known.findIndex(({ continues }) => continues === branch)],
    completed: here(completed),
    unpublished: authored !== undefined && !isCarried(authored) && !hasLeft(authored),
    pending,
    failedSync: /^(unreachable|rejected)$/.test(last_sync?.outcome ?? "") ? last_sync : undefined,
    refusal: refusal?.message,
  };
}

function endOfTask(checkout: Checkout, handover: Note): string | undefined {
  const outcome = findTask(checkout.state, textField(handover.fields, "task_id") ?? "")?.outcome;
  return outcome === "active" || outcome === "handed_over" ? undefined : outcome;
}

export interface Gathering {
  episode?: string;
  policy: Policy;
  reading: Reading;
  /** The changed paths, when the caller has them already. */
  changed?: string[];
}

export async function gatherFacts(env: Environment, gathering: Gathering): Promise<BriefingFacts> {
  const { episode, policy, reading } = gathering;
  const checkout = await env.checkout();
  const { state, branch, head } = checkout;
  const labeller = new Labeller(checkout, env.now(), policy);
  const [handovers, checkpoints] = await Promise.all((["handover", "checkpoint"] as const)
    .map((kind) => reading.attempt(() => resolveNotes(checkout, kind, episode, reading.damaged))));
  const [changed, handover, checkpoint] = await Promise.all([
    gathering.changed ?? changedPaths(checkout.git),
    labeller.evidence(handovers),
    labeller.evidence(checkpoints),
  ]);
  const { own, authored } = handovers ?? {};
  const open = await reading.attempt(() => openEpisodes(state)) ?? [];
  return {
    episode,
    otherEpisodes: open.filter(({ id }) => id !== episode).length,
    branch,
    head,
    changed,
    handover,
    handoverTaskOutcome: handovers && await reading.attempt(() => endOfTask(checkout, spokenBy(handovers))),
    laterHandover: own && own.path !== authored?.path ? authored?.path : undefined,
    questions: await reading.attempt(() => openQuestions(state).map(({ text }) => text)) ?? [],
    travel: await reading.attempt(() => travelOf(checkout, env.now(), authored)) ?? NO_TRAVEL,
    checkpoint,
    task: await reading.attempt(() => currentTask(state)),
    decisions: await reading.attempt(() => readDecisions(state).reverse()) ?? [],
    problems: reading.problems,
  };
}
