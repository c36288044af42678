// A snapshot is the local store read once, with its lines, this branch's position in them and what is on offer.
import { waitingCode } from "../../core/carry/lifetime.ts";
import { linesFor } from "../../core/lineage/apart.ts";
import { lineageDiagnostics } from "../../core/lineage/lines.ts";
import { findOffers, type RankedOffers, type Standpoint } from "../../core/lineage/offers.ts";
import { passOverIdleSaves } from "../../core/lineage/saves.ts";
import type { Position } from "../../core/lineage/views.ts";
import { type Diagnostic, diagnostic, withUpgradeAdvice } from "../../core/record/diagnostic.ts";
import { recordPath } from "../../core/record/format.ts";
import { byTime, type RecordSummary } from "../../core/record/summary.ts";
import { type RecordView, viewOf } from "../../core/record/view.ts";
import { short } from "../../core/text.ts";
import { trustOf } from "../../core/trust.ts";
import { isSerialOf } from "../../host/store/saves.ts";
import { type ContinuityState, readContinuity, refusalAfter } from "../state/continuity.ts";
import { findEntries } from "../state/ledger.ts";
import { isDerived, readNote } from "../state/notes.ts";
import { unpublishedHandover } from "../state/resolution.ts";
import { branchOfKey } from "../workspace.ts";
import type { Contents } from "./contents.ts";
import { hasRemote } from "./destination.ts";
import { mergedHeads } from "./merged.ts";
import type { WithStore } from "./open.ts";
import { headsOnOtherCommits } from "./other-commits.ts";
import { readPassedOver } from "./passed-over.ts";
import { readLocal } from "./with-saves.ts";

export interface Snapshot extends Standpoint {
  local: Contents;
  state: ContinuityState;
  position?: Position;
  /** The position that a killed `--new-line` left, and had no time to pass over. */
  abandoned?: string;
  offers: RankedOffers;
  view(record: RecordSummary): RecordView;
}

/** The saved state once this checkout has published `record`, which becomes its position. */
export function afterPublishing(
  workspace: WithStore,
  state: ContinuityState,
  record: RecordSummary,
  here?: Position["here"],
): ContinuityState {
  const branch = workspace.stateKey;
  const pending = hasRemote(workspace) ? (state.pending ?? 0) + 1 : 0;
  const position: Position = { line: record.line, record: record.id, via: "published", at: record.publishedAt, here };
  const published = record.name === undefined ? state.published : { ...state.published, [branch]: record.name };
  return { ...withPosition(state, branch, position), published, pending, refusal: refusalAfter(state, branch) };
}

export function withPosition(state: ContinuityState, branch: string, position: Position): ContinuityState {
  const branches = Object.assign(Object.create(null), state.branches);
  branches[branch] = { ...state.branches[branch], lacked_commit: undefined, here: undefined, ...position };
  return { ...state, branches };
}

/**
 * Finds a record that this checkout published just before it was killed, so that its position was never saved. Such a
 * record is a head signed by this device and made from a handover that is here. Taking it as the position keeps the
 * next publication from forking the line.
 */
function unsavedPublication(
  workspace: WithStore,
  { graph, lines }: Pick<Standpoint, "graph" | "lines">,
  position: Position | undefined,
): RecordSummary | undefined {
  const { trust } = workspace;
  const reached = graph.collect(graph.survivor(position?.record));
  const own = [...lines.byId.values()].flatMap(({ live }) => live)
    .filter(({ id, key, branch }) => key === trust.ownKey && branch === workspace.branch && !reached.has(id))
    .filter(({ serial }) => !serial || isSerialOf(workspace, serial));
  const written = new Set(own.length > 0 ? workspace.state.list("handovers") : []);
  // A record's branch does not tell: several worktrees may have a detached HEAD, and a name may have been used before.
  const isFromHere = (name: string): boolean =>
    (readNote(workspace, "handover", name)?.fields.branch ?? workspace.branch) === workspace.stateKey;
  const unsaved = own.filter(({ name }) => name && written.has(name) && isFromHere(name)).sort((a, b) =>
    a.name! < b.name! ? 1 : -1
  );
  if (!position) return unsaved[0];
  return graph.sortAround(position.record, unsaved).later[0]
    ?? unsaved.find(({ parent, publishedAt }) => !parent && publishedAt >= position.at);
}

/** Whether a record that this checkout has stood on is gone from the store, as after damage. */
export const isLost = ({ withdrawn }: WithStore, local: Contents, id: string): boolean =>
  !local.files.has(recordPath(id)) && !withdrawn.has(id);

/**
 * If a branch's position has been lost from the store, moves it back to the last record that is left. Otherwise the
 * next record would name a parent that nobody has.
 */
function withoutLost(workspace: WithStore, local: Contents, saved: ContinuityState): ContinuityState {
  const lost = Object.keys(saved.branches).filter((branch) => isLost(workspace, local, saved.branches[branch].record));
  if (lost.length === 0) return saved;
  const entries = [...findEntries(workspace.state, { record: true })];
  const state = structuredClone(saved);
  Object.setPrototypeOf(state.branches, null);
  for (const branch of lost) {
    const entry = entries.find((entry) => entry.branch === branch && local.records.has(String(entry.record)));
    const { id: record, line } = local.records.get(String(entry?.record)) ?? {};
    for (const byBranch of [state.branches, state.published, state.last_decision]) delete byBranch?.[branch];
    const via = entry?.event === "continuity.resumed" ? "resumed" : "published";
    if (record && line) state.branches[branch] = { line, record, via, at: entry!.ts ?? "" };
  }
  return state;
}

export function snapshotOf(
  workspace: WithStore,
  local: Contents,
  given?: ContinuityState,
  { merged, onOtherCommits }: Pick<Standpoint, "merged" | "onOtherCommits"> = {},
): Snapshot {
  const { trust } = workspace;
  const branch = workspace.branch;
  const graph = workspace.store.graphOf(local);
  let state = given ?? withoutLost(workspace, local, readContinuity(workspace.state));
  const lines = linesFor(graph, trust, {
    passedOver: readPassedOver(workspace),
    standsOn: Object.values(state.branches).map(({ record }) => record),
  });
  if (local.saves.size > 0) passOverIdleSaves(graph, lines);
  const unsaved = given
    ? undefined
    : unsavedPublication(workspace, { graph, lines }, state.branches[workspace.stateKey]);
  const abandoned = unsaved && !graph.parentOf(unsaved) && !unsaved.parent
    ? state.branches[workspace.stateKey]?.record
    : undefined;
  if (unsaved) state = afterPublishing(workspace, state, unsaved);
  const position: Position | undefined = state.branches[workspace.stateKey];
  // No branch orders the work of two detached worktrees, so what one has taken further is still news to the other.
  const isSibling = (key: string): boolean => branch === undefined && key !== workspace.stateKey && !branchOfKey(key);
  const standsOn = Object.entries(state.branches).filter(([key, { line }]) =>
    !isSibling(key) || line !== position?.line
  )
    .map(([, { record }]) => record);
  const hasUnpublished = (): boolean => {
    const note = unpublishedHandover(workspace, state);
    return !!note && !isDerived(note);
  };
  const standpoint = {
    graph,
    lines,
    trust,
    branch,
    position,
    standsOn,
    merged,
    onOtherCommits,
    older: workspace.older,
    hasUnpublished,
  };
  const now = workspace.now();
  return {
    ...standpoint,
    local,
    state,
    abandoned,
    offers: findOffers(standpoint),
    view: (record) => viewOf(record, trust, now),
  };
}

/** Anyone who can push can add private records that claim to be for this device, and trying each takes milliseconds. */
const MOST_UNTRUSTED_TRIED = 20;

/** The records that may be offered or taken. */
function openHeads({ lines, graph, trust }: Snapshot): RecordSummary[] {
  const of = (kind: "live" | "theirs" | "handed" | "untrusted"): RecordSummary[] =>
    [...lines.byId.values()].flatMap((line) => line[kind]).filter(({ completed }) => !completed);
  const untrusted = of("untrusted").sort(byTime).slice(-MOST_UNTRUSTED_TRIED);
  return [...new Set([...of("live"), ...of("theirs"), ...of("handed"), ...untrusted, ...waitingCode(graph, trust)])];
}

/**
 * The others whose branch or commit a decision may need: every head, the positions, and all that follows waiting code.
 */
function landmarks({ lines, graph, standsOn }: Snapshot, open: RecordSummary[]): RecordSummary[] {
  const afterCode = open.filter(({ code }) => code).flatMap((record) => {
    const seen = graph.collect(record);
    const before = seen.size;
    for (const head of lines.byId.get(record.line)!.live) graph.collect(head, seen);
    return [...seen].slice(before);
  });
  const heads = [...lines.byId.values()].flatMap(({ live, passedOver }) => [...live, ...passedOver]);
  const beforeSaves = heads.flatMap((head) => head.isSave && graph.parentOf(head) || []);
  return [...heads, ...beforeSaves, ...[...standsOn, ...afterCode].flatMap((id) => graph.survivor(id) ?? [])];
}

const MOST_ENDS_AT_START = 20;

/**
 * Less the last records of work that ended long ago, on lines where this clone does not stand. A fresh clone has hundreds
 * to decrypt, and an agent's start need not wait for that.
 */
function withoutOldEnds(records: RecordSummary[], { state }: Snapshot): RecordSummary[] {
  const ownLines = new Set(Object.values(state.branches).map(({ line }) => line));
  const ends = records.filter(({ completed, line }) => completed && !ownLines.has(line));
  const old = new Set(ends.sort(byTime).slice(0, -MOST_ENDS_AT_START));
  return records.filter((record) => !old.has(record));
}

const MOST_HANDED_TRIED = 500;

/** Only its encrypted part says to whom a record was handed, and the lines depend on that. */
export async function unlockHanded({ store, trust }: WithStore, local: Contents): Promise<void> {
  const handed = [...local.records.values()].filter(({ scope }) => scope === "handed").sort(byTime);
  const counted = handed.filter(({ key }) => trustOf(trust, key) !== "untrusted");
  await store.unlock(local, counted.slice(-MOST_HANDED_TRIED));
}

export async function readSnapshot(workspace: WithStore): Promise<Snapshot> {
  const local = await readLocal(workspace);
  await unlockHanded(workspace, local);
  const first = snapshotOf(workspace, local);
  const open = openHeads(first);
  const needed = [...open, ...landmarks(first, open)];
  const untried = await workspace.store.unlock(local, workspace.isArriving ? withoutOldEnds(needed, first) : needed);
  const merged = await mergedHeads(workspace, open, workspace.declarations.authority, workspace.keepsCache);
  const onOtherCommits = await headsOnOtherCommits(workspace, first.state.branches, open);
  const hasNews = merged.size > 0 || onOtherCommits.size > 0 || untried > 0;
  return hasNews ? snapshotOf(workspace, local, undefined, { merged, onOtherCommits }) : first;
}

/** For a list of the whole store: the same, with every private record opened whose signer counts. */
export async function readOpenedSnapshot(workspace: WithStore): Promise<Snapshot> {
  const local = await readLocal(workspace);
  const counted = [...local.records.values()].filter(({ key }) => trustOf(workspace.trust, key) !== "untrusted");
  await workspace.store.unlock(local, counted);
  return readSnapshot(workspace);
}

/** What is wrong in the local store: files that were not admitted, then faults of lineage. */
export function diagnosticsOf({ local, graph, lines }: Snapshot): Diagnostic[] {
  const unsound = [...local.records.values()].filter(({ access }) => access === "refused").map(({ id }) =>
    diagnostic(
      "warning",
      "private_refused",
      `What it encrypts is refused. majordomus continuity show ${short(id)} says why.`,
      recordPath(id),
    )
  );
  return [...withUpgradeAdvice([...local.refusals.values()]), ...unsound, ...lineageDiagnostics(graph, lines)];
}
