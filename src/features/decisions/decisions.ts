// Adds to the clone's decision log, and reads it.
import { type DecisionView, decisionViews, headingText } from "../../core/state/decision-views.ts";
import { headingOf, isPrivateDecision, markedPrivate } from "../../core/state/decisions.ts";
import { matching, theOne } from "../../core/state/entries.ts";
import { count, oneLine } from "../../core/text.ts";
import { timestamp } from "../../core/time.ts";
import { QUOTED_TEXT } from "../../core/trust.ts";
import { requireCheckout } from "../../workspace/open.ts";
import { appendDecisions, DECISIONS, readDecisions } from "../../workspace/state/decisions.ts";
import { logEvent } from "../../workspace/state/episodes.ts";
import { isOnPrivateLine } from "../../workspace/state/private-work.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import { NO_COMMIT, type Workspace } from "../../workspace/workspace.ts";
import { recall } from "../browse/search.ts";
import { activeTaskIfReadable, relativeText } from "../notes/save.ts";

/** Leaves out those from a device or a record that is no longer trusted. The others keep their numbers. */
async function shownDecisions(workspace: Workspace): Promise<DecisionView[]> {
  const all = decisionViews(readDecisions(workspace.state));
  const shown = await new WordsTrust(workspace).decisions(all);
  if (shown.length < all.length) {
    const hidden = count(all.length - shown.length, "decision");
    workspace.terminal.notice(`warning: Left out ${hidden} from records that are no longer trusted.`);
  }
  return shown;
}

/** Numbers differ between machines, so the log names the replaced decision by its title. */
function replacedTitle(earlier: DecisionView[], typed: string, workspace: Workspace): string {
  const found = matching(earlier, typed, (decision) => decision.title);
  if (found.length > 0) return theOne(found, "decision").title;
  if (!earlier.some((decision) => headingText(decision) === typed)) {
    workspace.terminal.notice("warning: No decision in this log matches --supersedes, so it is kept as you typed it.");
  }
  return typed;
}

/** Entries with one heading count as one when they travel, so a second on the same day gets a number. */
function freeHeading(earlier: DecisionView[], wanted: string): string {
  const taken = new Set(earlier.map(headingText));
  let heading = wanted;
  for (let attempt = 2; taken.has(heading); attempt++) heading = `${wanted} (${attempt})`;
  return heading;
}

interface NewDecision {
  title: string;
  why: string;
  rejected?: string;
  evidence?: string;
  supersedes?: string;
}

export async function addDecision(
  workspace: Workspace,
  { title, why, rejected, evidence, supersedes }: NewDecision,
): Promise<{ path: string; decision: DecisionView }> {
  const { state, head = NO_COMMIT } = workspace;
  const task = activeTaskIfReadable(workspace)?.id;
  const decision = await state.locked("work", () => {
    const earlier = decisionViews(readDecisions(state));
    const replaced = supersedes && replacedTitle(earlier, supersedes, workspace);
    const isPrivate = isOnPrivateLine(workspace)
      || earlier.some((one) => one.title === replaced && isPrivateDecision(one));
    const text = Object.entries({
      Task: task ?? "none",
      Head: head,
      Why: why,
      Rejected: rejected,
      Evidence: evidence,
      Supersedes: replaced,
    }).map(([name, value]) => `${name}: ${oneLine(value ?? "-")}\n`).join("");
    const heading = freeHeading(earlier, headingOf(`${timestamp(workspace.now()).slice(0, 10)} — ${title}`));
    const entry = { title: heading, text: relativeText(text, workspace) };
    appendDecisions(state, [isPrivate ? markedPrivate(entry) : entry]);
    return decisionViews(readDecisions(state)).findLast((view) => headingText(view) === heading)!;
  });
  logEvent(workspace, { event: "decision.recorded", task_id: task, decision: decision.title });
  return { path: state.pathOf(DECISIONS), decision };
}

export async function showDecision(
  workspace: Workspace,
  { decision }: { decision?: string },
): Promise<{ decision: DecisionView }> {
  const all = await shownDecisions(workspace);
  const found = decision === undefined ? all.slice(-1) : matching(all, decision, ({ title }) => title);
  return { decision: theOne(found, "decision") };
}

/** This clone's decisions, or with `all` those of the whole project, oldest first. */
export async function listDecisions(
  workspace: Workspace,
  { task, all }: { task?: string; all?: boolean },
): Promise<{ decisions: DecisionView[]; caution?: string }> {
  const ofTask = (decision: DecisionView): boolean => task === undefined || (decision.task ?? "none") === task;
  if (!all) {
    requireCheckout(workspace);
    return { decisions: (await shownDecisions(workspace)).filter(ofTask) };
  }
  const found = [...(await recall(workspace, {})).decisions.values()];
  const views = decisionViews(found.map(({ value }) => value)).map((view, at) => {
    const { branch, device, record, at: published } = found[at].from;
    return { ...view, date: view.date ?? published?.slice(0, 10), branch, device, record };
  });
  return { decisions: views.filter(ofTask), caution: QUOTED_TEXT };
}
