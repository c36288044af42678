// Finds the best code that can be had for a record, and how much of it this checkout still needs.
import { sentCode } from "../../core/carry/lifetime.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { relationOfTip, tipOfBranch } from "../../host/carry/branch.ts";
import { stateAt } from "../../host/carry/state-commit.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import type { WithStore } from "../../workspace/store/open.ts";
import type { Bringing } from "./bring-checkout.ts";
import { fetchCode, type Fetched } from "./fetch.ts";
import { heldState } from "./held.ts";
import type { Obstacle } from "./refusals.ts";

/** The record whose code to bring, and that code or why it cannot be had. */
interface Source {
  record: RecordSummary;
  fetched: Fetched | Obstacle;
  /** The record whose code, or whose commit if it has none, no fetch brought. */
  notFound?: string;
}

async function fetchOf(workspace: WithStore, record: RecordSummary, remote?: string): Promise<Source> {
  const checked = record.code && readCheckoutCode(workspace).held.find((one) => one.record === record.id);
  const state = checked && await heldState(workspace, checked);
  const fetched = state ? { state, hasFetchedBranches: false } : await fetchCode(workspace, record, remote);
  const isLacking = "is" in fetched && fetched.is === (record.code ? "missing" : "base_missing");
  if (isLacking && record.code?.files === 0) {
    // It carried only commits, and those may have been pushed since.
    const pushed = await fetchOf(workspace, { ...record, code: undefined }, remote);
    if (!("is" in pushed.fetched)) return pushed;
  }
  return { record, fetched, notFound: isLacking ? record.id : undefined };
}

/** Code from before the commit of `words` is second best, so it is brought only if that commit cannot be had. */
export async function fetchBest(
  workspace: WithStore,
  words: RecordSummary,
  code: RecordSummary,
  remote?: string,
): Promise<Source> {
  if (code.head === words.head || !words.head) return fetchOf(workspace, code, remote);
  const latest = await fetchOf(workspace, words, remote);
  return latest.notFound ? { ...await fetchOf(workspace, code, remote), notFound: latest.notFound } : latest;
}

/** Only HEAD has to move, to the branch as it is here. Undefined when it is there already. */
function switchOnly(workspace: WithStore, bringing: Bringing, tip: string): Bringing | undefined {
  const { record } = bringing;
  if (record.branch === undefined || record.branch === workspace.branch) return undefined;
  const state = stateAt(tip, false);
  return { ...bringing, record: { ...record, code: undefined }, state, payload: undefined, continued: [] };
}

/**
 * What is left to do of `whole`, if anything. A branch that has built on the code stays where it is, and so does one
 * that has the commit of a record with no code. What was sent away from here is another matter, since the record may
 * have undone it. `isHere` says that this checkout has had the record's code, and still has it.
 */
export async function whatIsLacking(
  workspace: WithStore,
  whole: Bringing,
  isHere: boolean,
): Promise<Bringing | undefined> {
  const { record: { branch, head, dirty, code }, continued } = whole;
  const tip = await tipOfBranch(workspace, branch);
  if (!tip) return whole;
  if (code) return isHere && tip !== head ? switchOnly(workspace, whole, tip) : whole;
  const sent = sentCode(readCheckoutCode(workspace), continued);
  if (tip === head) return sent.length > 0 && !dirty ? whole : switchOnly(workspace, whole, tip);
  if (await relationOfTip(workspace, tip, head) !== "ahead") return whole;
  const sentHeads = await Promise.all(sent.map(async (one) => (await heldState(workspace, one))?.head));
  return branch !== undefined && sentHeads.includes(tip) ? whole : switchOnly(workspace, whole, tip);
}
