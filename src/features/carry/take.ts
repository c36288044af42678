// The first half of `arrive --take`: choose the record, check its signer, fetch its code and bring the checkout to it.
import { codeContinuedBy, hadWhole, isFamiliar } from "../../core/carry/lifetime.ts";
import { chooseCode, wantedCode } from "../../core/carry/take.ts";
import { lineageConcerns, signerConcerns } from "../../core/plan/record-checks.ts";
import { type RecordSummary, summarise } from "../../core/record/summary.ts";
import { readCheckoutCode } from "../../workspace/state/code.ts";
import { recordsNamed } from "../../workspace/store/find-record.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import { bringCheckout } from "./bring-checkout.ts";
import { fetchCode } from "./fetch.ts";
import { heldState } from "./held.ts";
import { type Obstacle, refusalFor } from "./refusals.ts";
import type { CodeTaken } from "./results.ts";

export interface Taking {
  /** Absent when the plan has to speak first: it refuses the record, or there are several to choose from. */
  code?: CodeTaken;
  /** The record whose words go with the code. */
  words?: string;
  /** A plain resume would choose that record too. */
  isOffered?: boolean;
}

export interface TakeInput {
  record?: string | null;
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

async function take(workspace: WithStore, input: TakeInput): Promise<Taking> {
  const snapshot = await readSnapshot(workspace);
  const { graph, trust, offers: { deciding } } = snapshot;
  const { held, dismissed } = readCheckoutCode(workspace);
  const isNamed = typeof input.record === "string";
  const named = isNamed ? recordsNamed(snapshot.local, input.record!).admitted : [];
  if (isNamed && named.length !== 1) return {};
  const had = hadWhole(held);
  const chosen = chooseCode(snapshot, wantedCode(snapshot, new Set([...had, ...dismissed])), named[0]);
  if (!chosen) return deciding.length > 1 ? {} : { code: { outcome: "no_code" } };
  const { words } = chosen;
  const isOffered = !isNamed && deciding.includes(words);
  const isForked = isOffered && lineageConcerns(snapshot, words, false).some(({ effect }) => effect === "conflict");
  if (isForked || isRefused(snapshot, words)) return { words: words.id, isOffered };

  const source = await admittedAgain(workspace, snapshot, chosen.code ?? words);
  if (!source) return { words: words.id };
  const { id, branch, head, code } = source;
  const about = { record: id, device: source.label, branch, head, files: code?.files, commits: code?.commits };
  const ending = (outcome: CodeTaken["outcome"], more?: Partial<CodeTaken>): Taking => (
    { code: { outcome, ...about, ...more }, words: words.id, isOffered }
  );
  const again = { do: "take", record: isNamed ? words.id : undefined, remote: input.remote } as const;
  const refuse = (obstacle: Obstacle): Taking =>
    ending("refused", { refusal: refusalFor(obstacle, { record: id, branch, again }) });
  const continued = codeContinuedBy(graph, source);
  const isThere = head === workspace.head && branch === workspace.branch;
  // With everything pushed there is no payload, and the commit is all that there is to take.
  const continuesEdits = held.some(({ record }) => continued.has(record));
  const isWorthTaking = held.some(({ record }) => record === id)
    || (isOffered || isNamed ? !isThere || continuesEdits : continuesEdits && source.key !== trust.ownKey);
  if (!code && (source.dirty || !head || !isWorthTaking)) return ending("no_code");
  // Code that was here comes again only to a checkout that has lost all of it, or when it is asked for by name.
  if (had.has(id) && !isNamed) {
    const hasLostAll = isThere && code?.files && (await workspace.changes.paths()).length === 0;
    if (!hasLostAll) return ending("already_here");
  }
  if (!isNamed && !isFamiliar(trust, source.key)) return refuse({ is: "stranger" });

  const checked = held.find(({ record }) => record === id);
  const state = code && checked && await heldState(workspace, checked);
  const fetched = state ? { state, hasFetchedBranches: false } : await fetchCode(workspace, source, input.syncedWith);
  if ("is" in fetched) return !code && fetched.is === "base_missing" ? ending("no_code") : refuse(fetched);
  if (fetched.hasFetchedBranches) {
    const now = await readSnapshot(await refreshTrust(workspace));
    const lost = [source, words].find((record) => !now.local.records.has(record.id) || isRefused(now, record));
    if (lost) return { words: lost.id };
  }
  const brought = await bringCheckout(workspace, source, fetched, continued);
  if (!("is" in brought)) return ending("taken", brought);
  return !code && brought.is === "ahead" ? ending("no_code") : refuse(brought);
}

export function takeCode(workspace: WithStore, input: TakeInput): Promise<Taking> {
  return workspace.state.locked("continuity", () => take(workspace, input));
}
