// Finds a person's own unfinished work in a clone, on every branch. It reads what syncs and hooks have saved, and opens
// no record.
import * as v from "valibot";
import type { Overview } from "../../core/standing/standing.ts";
import type { Work } from "../../core/standing/work.ts";
import { clip } from "../../core/text.ts";
import { minutesSince } from "../../core/time.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import type { ContinuityState } from "../../workspace/state/continuity.ts";
import type { LenientReader } from "../../workspace/state/lenient-reader.ts";
import { mergedHeads } from "../../workspace/store/merged.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { checkoutsByKey, readBranchWork, type Sources } from "./branch-work.ts";
import { type BranchWork, decidePieces, type Piece } from "./pieces.ts";

export const OwnWork = v.object({
  /** Absent for work on a detached HEAD. */
  branch: v.optional(v.string()),
  /** The checkout that is on that branch, if any is. */
  checkout: v.optional(v.string()),
  /** `here` was written or resumed in this clone, and `waiting` was not. `forked` has gone on in two places. */
  state: v.picklist(["here", "waiting", "forked"]),
  /** Its newest record. Absent for work that is only saved here. */
  record: v.optional(v.string()),
  /** The device that has the newest of it. Absent when that is this one. */
  device: v.optional(v.string()),
  at: v.optional(v.string()),
  age_minutes: v.optional(v.number()),
  /** The start of each, or of the steps or the quotation that stands for it. Absent when there is none. */
  objective: v.optional(v.string()),
  next_action: v.optional(v.string()),
  /** Its handover is not shown, because the signer is no longer trusted. */
  withheld: v.optional(v.boolean()),
});
export type OwnWork = v.InferOutput<typeof OwnWork>;

export const savedWork = ({ offers, other_work = [], handed = [] }: ContinuityState): Map<string, Work> =>
  new Map([...offers, ...other_work, ...handed].map((work) => [work.record, work]));

/** Pairs and trust may have changed since the sync that saved it. */
async function ownWaiting(saved: Work[], trust: WordsTrust): Promise<Work[]> {
  const open = saved.filter(({ stage, is_reached, whose }) => !stage && !is_reached && whose !== "untrusted");
  const counting = await trust.stillCounting(open);
  const areOwn = await Promise.all(
    counting.map(({ own, answer, node = "" }) => own || answer === "accepted" || trust.isOwnDevice(node)),
  );
  return counting.filter((_, at) => areOwn[at]);
}

/** Words that are in no record are judged as one would be, by the commit at which they were saved. */
const idOf = ({ key, head, at }: BranchWork): string => `${key} ${head} ${at}`;

/** A fetch since the last sync may have shown that a branch was merged. */
async function mergedAmong(workspace: Workspace, pieces: Piece[]): Promise<Set<string>> {
  const heads = pieces.flatMap(({ local, reached, waiting }) => [
    ...[...reached ? [reached] : [], ...waiting].map(({ record, branch, head, uncommitted, published_at = "" }) => (
      { id: record, branch, head, dirty: !!uncommitted, publishedAt: published_at }
    )),
    ...local && (!reached || local.hasNews || local.isUnpublished)
      ? [{
        id: idOf(local),
        branch: local.branch,
        head: local.head,
        dirty: !!local.isDirty,
        publishedAt: local.at ?? "",
      }]
      : [],
  ]);
  if (heads.length === 0) return new Set();
  return mergedHeads(workspace, heads, (await readDeclarations(workspace)).authority, true);
}

/** Newest first. `except` is the key of a branch whose local work is left out. */
export async function unfinishedPieces(workspace: Workspace, sources: Sources, except?: string): Promise<Piece[]> {
  const saved = savedWork(sources.state);
  const branches = await readBranchWork(workspace, sources, except);
  const waiting = await ownWaiting([...saved.values()], sources.trust);
  const pieces = decidePieces(branches, saved, waiting);
  const merged = await mergedAmong(workspace, pieces);
  if (merged.size === 0) return pieces;
  for (const [id, work] of saved) if (merged.has(id)) saved.set(id, { ...work, stage: "merged" });
  return decidePieces(
    branches.filter((local) => !merged.has(idOf(local))),
    saved,
    waiting.filter(({ record }) => !merged.has(record)),
  );
}

const LISTED_CHARACTERS = 450;

export async function viewOfPiece(workspace: Workspace, piece: Piece): Promise<OwnWork> {
  const { branch, local, reached, waiting, words: { at, device, objective, next, isWithheld } } = piece;
  const newest: Work | undefined = waiting[0] ?? reached;
  return {
    branch,
    checkout: (await checkoutsByKey(workspace)).get(branch ?? local?.key ?? ""),
    state: newest?.rivals ? "forked" : waiting.length > 0 ? "waiting" : "here",
    record: newest?.record,
    device,
    at,
    age_minutes: minutesSince(at, workspace.now()),
    objective: objective ? clip(objective, LISTED_CHARACTERS) : undefined,
    next_action: next ? clip(next, LISTED_CHARACTERS) : undefined,
    withheld: isWithheld || undefined,
  };
}

/** The work on other branches, less what `standing` lists or counts as waiting. */
export async function workElsewhere(
  workspace: Workspace,
  state: ContinuityState,
  standing: Overview | undefined,
  reader: LenientReader,
): Promise<OwnWork[]> {
  const told = new Set(
    [...state.offers, ...state.handed ?? [], ...standing?.waiting ?? [], ...standing?.older ?? []].map(({ record }) =>
      record
    ),
  );
  const isTold = ({ record, code }: Work): boolean => told.has(record) || !!code && told.has(code.record);
  const isElsewhere = ({ branch, reached, waiting }: Piece): boolean =>
    (branch === undefined || branch !== workspace.branch) && !waiting.some(isTold) && !(reached && isTold(reached))
    && ![reached, ...waiting].some((work) => work && work.record === standing?.current?.record);
  const trust = new WordsTrust(workspace);
  const pieces = await unfinishedPieces(workspace, { state, trust, reader }, workspace.stateKey);
  return Promise.all(pieces.filter(isElsewhere).map((piece) => viewOfPiece(workspace, piece)));
}
