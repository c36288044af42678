// The first half of `arrive --take`: choose the record, check its signer, fetch its code and bring the checkout to it.
import type { OwnWork } from "../../core/advice.ts";
import { codeContinuedBy, hadWhole, isFamiliar, sentCode } from "../../core/carry/lifetime.ts";
import { chooseCode, wantedCode } from "../../core/carry/take.ts";
import { lineageConcerns, signerConcerns } from "../../core/plan/record-checks.ts";
import { type RecordSummary, summarise } from "../../core/record/summary.ts";
import { WorkReader } from "../../core/standing/work.ts";
import { relationOfTip, tipOfBranch } from "../../host/carry/branch.ts";
import { stateAt } from "../../host/carry/state-commit.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import { recordsNamed } from "../../workspace/store/find-record.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { bringCheckout, type Bringing } from "./bring-checkout.ts";
import { fetchCode, type Fetched } from "./fetch.ts";
import { heldState } from "./held.ts";
import { hasCodeOf } from "./presence.ts";
import { type Obstacle, refusalFor } from "./refusals.ts";
import type { CodeTaken } from "./results.ts";

export interface Taking {
  /** Absent when the plan has to speak first: it refuses the record, or there are several to choose from. */
  code?: CodeTaken;
  /** The record whose words go with the code. */
  words?: string;
  /** A plain resume would choose that record too. */
  isOffered?: boolean;
  /** No fetch brought what that record needs: its code, or its commit if it has none. */
  notFound?: string;
  /** The fetch showed that the work has been merged. */
  hasEnded?: boolean;
}

export interface TakeInput {
  record?: string | null;
  ownWork?: OwnWork;
  /** The remote as it was typed, for the command that a refusal suggests. */
  remote?: string;
  /** The remote that the sync chose, which the code is fetched from. */
  syncedWith?: string;
}

const isRefused = (snapshot: Snapshot, record: RecordSummary): boolean =>
  signerConcerns(snapshot, record).some(({ effect }) => effect === "refused");

/** What is acted on is admitted again from its bytes, and never comes from the cache. */
async function admittedAgain(
  { store }: WithStore,
  { local }: Snapshot,
  { id }: RecordSummary,
): Promise<RecordSummary | undefined> {
  const admission = await store.admitAgain(local, id);
  if ("refusal" in admission || admission.isLocked) return undefined;
  return { ...summarise(admission.stored), readers: local.records.get(id)!.readers };
}

/** The record whose code to bring, and that code or why it cannot be had. */
interface Source {
  record: RecordSummary;
  fetched: Fetched | Obstacle;
  notFound?: string;
}

async function fetchOf(workspace: WithStore, record: RecordSummary, remote?: string): Promise<Source> {
  const checked = record.code && readCheckoutCode(workspace).held.find((one) => one.record === record.id);
  const state = checked && await heldState(workspace, checked);
  const fetched = state ? { state, hasFetchedBranches: false } : await fetchCode(workspace, record, remote);
  const isLacking = "is" in fetched && fetched.is === (record.code ? "missing" : "base_missing");
  return { record, fetched, notFound: isLacking ? record.id : undefined };
}

/** Code from before the commit of `words` is second best, so it is brought only if that commit cannot be had. */
async function fetchBest(
  workspace: WithStore,
  words: RecordSummary,
  code: RecordSummary,
  remote?: string,
): Promise<Source> {
  if (code.head === words.head || !words.head) return fetchOf(workspace, code, remote);
  const latest = await fetchOf(workspace, words, remote);
  return latest.notFound ? { ...await fetchOf(workspace, code, remote), notFound: latest.notFound } : latest;
}

/**
 * With no code to bring, a branch that has the record's commit stays where it is. Undefined when that leaves nothing to
 * do. Code that was sent away from here is another matter, since the record may have undone it.
 */
async function withoutCode(workspace: WithStore, bringing: Bringing): Promise<Bringing | undefined> {
  const { record: { branch, head, dirty }, continued } = bringing;
  const tip = await tipOfBranch(workspace, branch);
  const sent = sentCode(readCheckoutCode(workspace), continued);
  const sentHeads = await Promise.all(sent.map(async (one) => (await heldState(workspace, one))?.head));
  const isAhead = tip !== head && await relationOfTip(workspace, tip, head) === "ahead";
  const staysAhead = isAhead && (branch === undefined || !sentHeads.includes(tip));
  if (!staysAhead && (tip !== head || sent.length > 0 && !dirty)) return bringing;
  return switchOnly(workspace, bringing, tip!);
}

function switchOnly(workspace: WithStore, bringing: Bringing, tip: string): Bringing | undefined {
  const { record } = bringing;
  if (record.branch === undefined || record.branch === workspace.branch) return undefined;
  return {
    ...bringing,
    record: { ...record, code: undefined },
    state: stateAt(tip, false),
    payload: undefined,
    continued: [],
  };
}

async function take(workspace: WithStore, input: TakeInput): Promise<Taking> {
  const snapshot = await readSnapshot(workspace);
  const { graph, trust, offers: { deciding } } = snapshot;
  const { held, dismissed } = readCheckoutCode(workspace);
  const isNamed = typeof input.record === "string";
  const named = isNamed ? recordsNamed(snapshot.local, input.record!).admitted : [];
  if (isNamed && named.length !== 1) return {};
  const chosen = chooseCode(snapshot, wantedCode(snapshot, new Set([...hadWhole(held), ...dismissed])), named[0]);
  if (!chosen) return deciding.length > 1 ? {} : { code: { outcome: "no_code" } };
  const isOffered = !isNamed && deciding.includes(chosen.words);
  const about = { words: chosen.words.id, isOffered };
  const isForked = isOffered
    && lineageConcerns(snapshot, chosen.words, false).some(({ effect }) => effect === "conflict");
  if (isForked || isRefused(snapshot, chosen.words)) return about;

  const words = await admittedAgain(workspace, snapshot, chosen.words);
  const best = chosen.code && chosen.code !== chosen.words
    ? await admittedAgain(workspace, snapshot, chosen.code)
    : words;
  if (!words || !best) return { words: about.words };
  const ending = (outcome: CodeTaken["outcome"], source: RecordSummary, more?: Partial<CodeTaken>): Taking => {
    const { id: record, label: device, branch, head, code } = source;
    return {
      ...about,
      code: { outcome, record, device, branch, head, files: code?.files, commits: code?.commits, ...more },
    };
  };
  const refuse = (source: RecordSummary, obstacle: Obstacle): Taking =>
    ending("refused", source, { refusal: refusalFor(obstacle, { ...input, record: words.id, branch: source.branch }) });
  const isAsked = isNamed || isOffered;
  const continuesOf = (source: RecordSummary): string[] => [...codeContinuedBy(graph, source)];
  // Work that was resumed without a take may still have to replace the edits that it went on from.
  const isUnfinished = held.some(({ record }) =>
    record === best.id || best.key !== trust.ownKey && continuesOf(best).includes(record)
  );
  if (!best.code && (!best.head || !isAsked && !isUnfinished)) return ending("no_code", best);

  const tip = await tipOfBranch(workspace, best.branch);
  const isHere = !!best.code && await hasCodeOf(workspace, best.id, tip, best.publishedAt);
  const isThere = best.branch === workspace.branch;
  // Code that is here comes again only when it is asked for by name, and never over commits that have built on it.
  if (isHere && isThere && (!isNamed || input.ownWork || tip !== best.head)) {
    return ending("already_here", best);
  }
  const isStranger = !isNamed && !isFamiliar(trust, best.key);
  if (isStranger && best.code) return refuse(best, { is: "stranger" });

  const { record, fetched, notFound } = await fetchBest(workspace, isAsked ? words : best, best, input.syncedWith);
  if ("is" in fetched) {
    return { ...record.code || !notFound ? refuse(record, fetched) : ending("no_code", record), notFound };
  }
  if (fetched.hasFetchedBranches) {
    const now = await readSnapshot(await refreshTrust(workspace));
    const lost = [record, words].find((one) => !now.local.records.has(one.id) || isRefused(now, one));
    if (lost) return { words: lost.id };
    if (now.merged?.has(words.id) && !snapshot.merged?.has(words.id)) return { ...about, hasEnded: true };
  }
  const earlierHeads = new WorkReader(snapshot).of(graph.records.get(record.id)!).earlier_heads ?? [];
  const whole = { ...fetched, record, continued: continuesOf(record), earlierHeads, ownWork: input.ownWork };
  const hasBuiltOn = isHere && tip !== undefined && tip !== record.head;
  const bringing = hasBuiltOn
    ? switchOnly(workspace, whole, tip)
    : record.code
    ? whole
    : await withoutCode(workspace, whole);
  if (!bringing) return ending(isHere ? "already_here" : "no_code", record);
  if (isStranger) return refuse(record, { is: "stranger" });
  const brought = await bringCheckout(workspace, bringing);
  return "is" in brought ? refuse(record, brought) : { ...ending("taken", bringing.record, brought), notFound };
}

export function takeCode(workspace: WithStore, input: TakeInput): Promise<Taking> {
  return workspace.state.locked("continuity", () => take(workspace, input));
}
