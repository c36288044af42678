// Gathers the facts of a briefing. It writes nothing, and reads the store's state from continuity.json alone.
import { type BriefingFacts, isOvertaken, type Travel } from "../../core/briefing/facts.ts";
import { mayBeOn } from "../../core/lineage/views.ts";
import type { Policy } from "../../core/settings/defaults.ts";
import { listField, textField } from "../../core/state/fields.ts";
import { commitsSince } from "../../host/git/commits.ts";
import { checkSettings } from "../../host/settings/personal.ts";
import { checkSessions } from "../../workspace/state/agent-sessions.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import { type ContinuityState, readContinuity, refusalAfter, waitingOffer } from "../../workspace/state/continuity.ts";
import { decisionsOnBranch } from "../../workspace/state/decisions.ts";
import { openEpisodes } from "../../workspace/state/episodes.ts";
import type { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { isDerived, isEnding, isResumed, type Note, readNote, writtenOn } from "../../workspace/state/notes.ts";
import { FOLLOWS, resolveNotes, spokenBy } from "../../workspace/state/resolution.ts";
import { currentTask, findTask } from "../../workspace/state/task.ts";
import type { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { waitingCodeNow } from "../carry/waiting.ts";
import { questionTexts } from "../questions/questions.ts";
import { Labeller } from "./labels.ts";

const NO_TRAVEL: Travel = { offers: [], unpublished: false, pending: 0, heldBack: 0, waitsFor: [] };

export function travelOf(
  workspace: Workspace,
  now: Date,
  authored?: Note,
  state = readContinuity(workspace.state),
): Travel {
  const { offers: known, published, completed, pending = 0, waits_for = [], unlisted, refusal, last_sync } = state;
  const { stateKey: branch } = workspace;
  const offers = known.map((offer) => waitingOffer(offer, now));
  const here = <T>(byBranch: Record<string, T> = {}): T | undefined =>
    Object.hasOwn(byBranch, branch) ? byBranch[branch] : undefined;
  const sent = here(published);
  const hasLeft = ({ name }: Note): boolean =>
    sent !== undefined && (sent === name || readNote(workspace, "handover", sent)?.fields[FOLLOWS] === name);
  // Nobody wrote a handover that comes from a to-do list, so only the one behind it can be waiting to be sent.
  const written = authored && isDerived(authored) && !isResumed(authored)
    ? readNote(workspace, "handover", String(authored.fields[FOLLOWS]))
    : authored;
  return {
    offers,
    moreOffers: state.more_offers,
    locked: state.locked && mayBeOn(state.locked, workspace.branch) ? state.locked : undefined,
    leftOut: state.left_out,
    heldBack: state.held_back ?? 0,
    movedOn: offers[known.findIndex(({ continues }) => continues === branch)],
    completed: here(completed),
    unpublished: written !== undefined && !isResumed(written) && !hasLeft(written) && !hasLeft(authored!),
    pending,
    waitsFor: waits_for,
    unlistedOn: here(unlisted),
    failedSync: /^(unreachable|rejected)$/.test(last_sync?.outcome ?? "") ? last_sync : undefined,
    refusal: refusalAfter(state, branch) ? undefined : refusal?.message,
  };
}

/** The saved offers were trusted at the last sync, and a fetch since then may have changed that. */
async function travelNow(
  workspace: Workspace,
  state: ContinuityState,
  now: Date,
  trust: WordsTrust,
  authored?: Note,
): Promise<Travel> {
  return travelOf(workspace, now, authored, { ...state, offers: await trust.stillCounting(state.offers) });
}

/** What did not come with a resumed handover. */
function leftBehind(note: Note | undefined): Pick<BriefingFacts, "edits" | "decisionsLeftOut"> {
  if (!note || !isResumed(note)) return { decisionsLeftOut: 0 };
  const { fields } = note;
  const files = listField(fields, "changed_files");
  const total = Number(fields.changed_total ?? files.length);
  return {
    edits: total > 0 && !fields.same_edits && !fields.code_carried ? { files, total } : undefined,
    decisionsLeftOut: Number(fields.decisions_left_out ?? 0),
  };
}

function endOfTask(workspace: Workspace, handover: Note): string | undefined {
  const outcome = findTask(workspace.state, textField(handover.fields, "task_id") ?? "")?.outcome;
  return outcome === "active" || outcome === "handed_over" ? undefined : outcome;
}

/** Adds the faults that stop an automatic publication, or leave something out of it, with nobody there to be told. */
async function withUnnoticed(workspace: Workspace, reader: LenientReader): Promise<string[]> {
  const { state } = workspace;
  await reader.attempt(async () => checkSettings(workspace.config));
  await reader.attempt(() => readCheckoutCode(workspace));
  await reader.attempt(() => checkSessions(state));
  return reader.problems;
}

export interface Gathering {
  episode?: string;
  policy: Policy;
  reader: LenientReader;
  /** The changed paths, when the caller has them already. */
  changed?: string[];
}

export async function gatherFacts(workspace: Workspace, gathering: Gathering): Promise<BriefingFacts> {
  const { episode, policy, reader } = gathering;
  const { state, branch, head } = workspace;
  const labeller = new Labeller(workspace, policy);
  const [handovers, checkpoints] = await Promise.all((["handover", "checkpoint"] as const)
    .map((kind) => reader.attempt(() => resolveNotes(workspace, kind, episode, reader.damaged))));
  const [changed, handover, checkpoint] = await Promise.all([
    gathering.changed ?? workspace.changes.paths(),
    labeller.evidence(handovers),
    labeller.evidence(checkpoints),
  ]);
  const { own, authored } = handovers ?? {};
  const spoken = handovers && spokenBy(handovers);
  const open = await reader.attempt(() => openEpisodes(workspace)) ?? [];
  const saved = await reader.attempt(() => readContinuity(state));
  const travel =
    await reader.attempt(() => saved && travelNow(workspace, saved, workspace.now(), labeller.trust, authored))
      ?? NO_TRAVEL;
  const wasEndedElsewhere = travel.completed !== undefined && isOvertaken(travel);
  return {
    episode,
    otherEpisodes: open.filter(({ id }) => id !== episode).length,
    branch,
    head,
    isRebasing: workspace.rebasedFrom !== undefined,
    isDone: spoken !== undefined && isEnding(spoken),
    changed,
    handover,
    commitsSince: handover?.record.divergence === "advanced"
      ? await commitsSince(workspace.git, writtenOn(spoken!), workspace.rebasedFrom ?? head!)
      : [],
    ...leftBehind(spoken),
    code: saved && await reader.attempt(() => waitingCodeNow(workspace, saved, labeller.trust)),
    handoverTaskOutcome: spoken && await reader.attempt(() => endOfTask(workspace, spoken)),
    laterHandover: own && own.path !== authored?.path ? authored?.path : undefined,
    questions: wasEndedElsewhere ? [] : await reader.attempt(() => questionTexts(workspace, labeller.trust)) ?? [],
    travel,
    checkpoint,
    task: await reader.attempt(() => currentTask(workspace)),
    decisions: await reader.attempt(() => labeller.trust.decisions(decisionsOnBranch(workspace).reverse())) ?? [],
    problems: await withUnnoticed(workspace, reader),
  };
}
