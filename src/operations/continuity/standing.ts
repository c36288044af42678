// Where a checkout stands among the lines of the local store, and what is on offer to it.
import { Graph } from "../../core/lineage/graph.ts";
import { findLines, lineageDiagnostics } from "../../core/lineage/lines.ts";
import { findOffers, type Offers, type Standpoint } from "../../core/lineage/offers.ts";
import { type Diagnostic, withUpgradeAdvice } from "../../core/record/diagnostic.ts";
import type { RecordSummary } from "../../core/record/summary.ts";
import { type RecordView, viewOf } from "../../core/record/view.ts";
import { trustOf } from "../../core/trust.ts";
import { DETACHED } from "../../host/checkout.ts";
import { type ContinuityState, emptyContinuity, type Position, readContinuity } from "../../host/state/continuity.ts";
import { readPassedOver } from "../../host/store/passed.ts";
import { STORE_REF } from "../../host/store/refs.ts";
import type { Contents } from "../../host/store/store.ts";
import type { Clone } from "./clone.ts";

export interface Standing extends Standpoint {
  local: Contents;
  state: ContinuityState;
  position?: Position;
  /** The position that a killed `--new-line` left, and had no time to pass over. */
  abandoned?: string;
  offers: Offers;
  view(record: RecordSummary): RecordView;
}

/** `state` with the checkout standing on a record that it has published. */
export function afterPublishing(
  { checkout, hasRemote }: Clone,
  state: ContinuityState,
  record: RecordSummary,
): ContinuityState {
  const branch = checkout?.branch ?? DETACHED;
  const pending = hasRemote ? (state.pending ?? 0) + 1 : 0;
  const position: Position = { line: record.line, record: record.id, via: "published", at: record.publishedAt };
  const published = record.name === undefined ? state.published : { ...state.published, [branch]: record.name };
  return { ...withPosition(state, branch, position), published, pending, refusal: undefined };
}

export function withPosition(state: ContinuityState, branch: string, position: Position): ContinuityState {
  const branches = Object.assign(Object.create(null), state.branches);
  branches[branch] = { ...state.branches[branch], ...position };
  return { ...state, branches };
}

/**
 * A publish that was killed after moving the ref left a head of this device, made from a handover in this checkout,
 * that is neither the position nor passed over. Standing on it keeps the next publish from forking the line.
 */
function unsavedPublication(
  { checkout, trust }: Clone,
  { graph, lines }: Pick<Standpoint, "graph" | "lines">,
  position: Position | undefined,
): RecordSummary | undefined {
  if (!checkout) return undefined;
  const reached = graph.collect(graph.records.get(graph.surviving(position?.record) ?? ""));
  const own = [...lines.byId.values()].flatMap(({ live }) => live)
    .filter(({ id, key, branch }) => key === trust.ownKey && branch === checkout.branch && !reached.has(id));
  const written = new Set(own.length > 0 ? checkout.state.list("handovers") : []);
  const unsaved = own.filter(({ name }) => name && written.has(name)).sort((a, b) => a.name! < b.name! ? 1 : -1);
  if (!position) return unsaved[0];
  return graph.sortAround(position.record, unsaved).later[0]
    ?? unsaved.find(({ parent, publishedAt }) => !parent && publishedAt >= position.at);
}

export function standingIn(clone: Clone, local: Contents, given?: ContinuityState): Standing {
  const { checkout, trust, env } = clone;
  const branch = checkout?.branch;
  const graph = new Graph(local.records, clone.withdrawn);
  const lines = findLines(graph, ({ key }) => trustOf(trust, key) !== "untrusted", readPassedOver(clone.repository));
  let state = given ?? (checkout ? readContinuity(checkout.state) : emptyContinuity());
  const unsaved = given ? undefined : unsavedPublication(clone, { graph, lines }, state.branches[branch ?? DETACHED]);
  const abandoned = unsaved && !unsaved.parent ? state.branches[branch ?? DETACHED]?.record : undefined;
  if (unsaved) state = afterPublishing(clone, state, unsaved);
  const position: Position | undefined = state.branches[branch ?? DETACHED];
  const standsOn = Object.values(state.branches).map(({ record }) => record);
  const standpoint = { graph, lines, trust, branch, position, standsOn };
  const now = env.now();
  return {
    ...standpoint,
    local,
    state,
    abandoned,
    offers: findOffers(standpoint),
    view: (record) => viewOf(record, trust, now),
  };
}

export const readStanding = async (clone: Clone): Promise<Standing> =>
  standingIn(clone, await clone.store.at(STORE_REF));

/** What is wrong in the local store: files that were not admitted, then faults of lineage. */
export function diagnosticsOf({ local, graph, lines }: Standing): Diagnostic[] {
  return [...withUpgradeAdvice([...local.refusals.values()]), ...lineageDiagnostics(graph, lines)];
}
