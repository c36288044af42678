// What the store offers to resume: as views for results, and as saved in continuity.json. Briefings and the banner
// read that file, so they never have to open the store.
import { storeState } from "../../core/lineage/exchange.ts";
import { givenRecords } from "../../core/lineage/hand-overs.ts";
import { headsOf, isDiverged } from "../../core/lineage/lines.ts";
import { lockedHead } from "../../core/lineage/offers.ts";
import type { LineView, Locked, StoreView } from "../../core/lineage/views.ts";
import { isHandedToMe } from "../../core/people/handed.ts";
import { countRefused } from "../../core/record/diagnostic.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import type { RecordView } from "../../core/record/view.ts";
import { type Work, WorkReader } from "../../core/standing/work.ts";
import { isSomeoneElses } from "../../core/trust.ts";
import { STORE_REF, tipOf } from "../../host/store/refs.ts";
import { saveCommits } from "../../host/store/saves.ts";
import { refreshConfig } from "../../workspace/open.ts";
import { type ContinuityState, writeContinuity } from "../../workspace/state/continuity.ts";
import { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { markPrivateWork } from "../../workspace/state/private-work.ts";
import type { Contents } from "../../workspace/store/contents.ts";
import { refreshTrust, type WithStore } from "../../workspace/store/open.ts";
import { passOver } from "../../workspace/store/passed-over.ts";
import { readSnapshot, type Snapshot } from "../../workspace/store/snapshot.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { devicesLeftOut, holdsOwnPrivateWork } from "../privacy/clone.ts";
import { Judge } from "./judge.ts";
import { factsForBanner } from "./older.ts";

/** `seen` is what this clone last saw of the remote's store. Records that are `keptBack` do not count as pending. */
export function storeView(
  local: Contents,
  remote?: string,
  seen?: Contents,
  keptBack?: ReadonlySet<string>,
): StoreView {
  const due = keptBack?.size ? new Map([...local.records].filter(([id]) => !keptBack.has(id))) : local.records;
  return {
    reference: STORE_REF,
    tip: local.tip,
    remote,
    remote_tip: seen?.tip,
    sync: remote === undefined
      ? "no_remote"
      : storeState(due, seen?.tip || seen?.saves.size ? seen.records : undefined),
    records: local.records.size - local.saves.size,
    refused: countRefused([...local.refusals.values()]),
  };
}

export function lineViews({ lines, view }: Snapshot): LineView[] {
  return [...lines.byId.values()].map((line) => ({
    id: line.id,
    state: isDiverged(line) ? "diverged" : "linear",
    records: line.records,
    heads: headsOf(line).map(view),
  }));
}

/** The offers that count, or the untrusted ones when there is no other. */
export const waitingRecords = ({ offers }: Snapshot): RecordSummary[] =>
  offers.trusted.length > 0 ? offers.trusted : offers.deciding.filter((head) => !offers.theirs.includes(head));

/** The same, and then what is resumed only by its id. */
export const resumable = (snapshot: Snapshot): RecordView[] =>
  [...waitingRecords(snapshot), ...snapshot.offers.handed, ...snapshot.offers.theirs].map(snapshot.view);

export const lockedView = ({ trust }: Snapshot, { id, key, label, branch, readers }: RecordSummary): Locked => (
  { record: id, device: label, branch, readers: readers!, is_paired: trust.mine.has(key) || undefined }
);

export function unreadableOfferView(snapshot: Snapshot): Locked | undefined {
  const head = lockedHead(snapshot);
  return head && lockedView(snapshot, head);
}

/** Hooks read the file at every start, so a store with thousands of open lines lists only the likeliest. */
const MOST_OFFERS = 200;

/** For a command that has the store open, and may be asked about any record. */
export function judgeOf(
  workspace: Workspace,
  snapshot: Snapshot,
): { judge: Judge; workOf(record: RecordSummary): Work } {
  const reader = new WorkReader(snapshot, snapshot.state.found_on);
  const judge = new Judge(workspace, snapshot.state, (id) => reader.of(snapshot.graph.records.get(id)!));
  return { judge, workOf: (record) => reader.of(record) };
}

const MOST_UNTAKEN = 50;
const MOST_POSITIONS = 200;
const MOST_OF_OTHERS = 20;

/** What another clone on this machine has left is on offer only on its branch, and is one's own work on any. */
const ownHeads = ({ lines, trust }: Snapshot): RecordSummary[] =>
  [...lines.byId.values()].flatMap(({ live }) => live).filter(({ key, completed }) =>
    key === trust.ownKey && !completed
  )
    .sort(byTime);

/** The state with the work that the store now holds, as `overviewOf` reads it. */
export function withWork(snapshot: Snapshot, state = snapshot.state): ContinuityState {
  const { graph, lines, trust, position, offers: { trusted, theirs, handed } } = snapshot;
  const reader = new WorkReader(snapshot, state.found_on);
  const ownLines = new Set(Object.values(state.branches).map(({ line }) => line));
  const offered = trusted.filter((head, at) => at < MOST_OFFERS || ownLines.has(head.line));
  const offers = offered.map((head) => reader.of(head));
  const attached = new Set(offers.map(({ code }) => code?.record));
  const latest = Object.values(state.branches).sort((a, b) => a.at < b.at ? 1 : -1).slice(0, MOST_POSITIONS);
  const others = new Set([
    ...[position, ...latest].flatMap((one) => graph.survivor(one?.record) ?? []),
    ...reader.untaken.filter((one) =>
      !attached.has(one.id) && !isSomeoneElses(trust, one.key) && !isHandedToMe(trust, one)
    ).slice(0, MOST_UNTAKEN),
    ...ownHeads(snapshot).slice(-MOST_UNTAKEN),
    // Untrusted work is spoken of only where there is no other.
    ...trusted.length === 0 ? waitingRecords(snapshot).slice(0, 1) : [],
  ]);
  for (const head of offered) others.delete(head);
  const given = givenRecords(lines, snapshot.merged);
  const saved = (records: RecordSummary[]): Work[] | undefined =>
    records.length > 0 ? records.slice(0, MOST_OF_OTHERS).map((record) => reader.of(record)) : undefined;
  return {
    ...state,
    offers,
    theirs: saved(theirs),
    more_theirs: Math.max(0, theirs.length - MOST_OF_OTHERS) || undefined,
    handed: saved(handed),
    given: saved(given),
    more_offers: trusted.length - offers.length || undefined,
    other_work: others.size > 0 ? [...others].map((record) => reader.of(record)) : undefined,
    locked: unreadableOfferView(snapshot),
  };
}

/** The caller holds the `continuity` lock. */
export function saveSnapshot(
  workspace: WithStore,
  snapshot: Snapshot,
  changes: Partial<ContinuityState> = {},
): ContinuityState {
  if (holdsOwnPrivateWork(workspace, snapshot.local)) markPrivateWork(workspace);
  if (snapshot.abandoned) passOver(workspace, [snapshot.abandoned]);
  const more = { left_out: devicesLeftOut(workspace, snapshot), worktree: workspace.state.top };
  const saved = withWork(snapshot, { ...snapshot.state, ...more, ...changes });
  writeContinuity(workspace.state, saved);
  return saved;
}

/** Reads the store afresh under the lock, and saves what it now offers. */
export function refreshSnapshot(
  workspace: WithStore,
  changes: (snapshot: Snapshot) => Partial<ContinuityState> | Promise<Partial<ContinuityState>> = () => ({}),
): Promise<Snapshot> {
  const refresh = async (): Promise<Snapshot> => {
    const snapshot = await readSnapshot(workspace);
    const saved = saveSnapshot(workspace, snapshot, await changes(snapshot));
    const older_by = await new LenientReader().attempt(() => factsForBanner(workspace, saved));
    if (JSON.stringify(older_by) !== JSON.stringify(saved.older_by)) {
      writeContinuity(workspace.state, { ...saved, older_by });
    }
    return snapshot;
  };
  return workspace.state.locked("continuity", refresh);
}

/** Saves the offers again after trust has changed, so that the next briefing lists the right ones. */
export async function refreshOffers(workspace: Workspace): Promise<void> {
  if (!await tipOf(workspace, STORE_REF) && (await saveCommits(workspace)).size === 0) return;
  await refreshConfig(workspace);
  await refreshSnapshot(await refreshTrust(workspace));
}
