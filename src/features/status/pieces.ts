// Decides which pieces of a person's work are unfinished in a clone, and which words are the newest of each. It is pure.
import type { Position } from "../../core/lineage/views.ts";
import type { Work } from "../../core/standing/work.ts";

/** What is said of some work, in a record or in a branch's local state. */
export interface Words {
  at?: string;
  /** The device that they came from. Absent for this one. */
  device?: string;
  objective?: string;
  next?: string;
  isWithheld?: boolean;
}

/** What the clone keeps for one branch, or for one worktree with a detached HEAD. */
export interface BranchWork extends Words {
  /** The name that the state has it under. */
  key: string;
  /** As it is called today. */
  branch?: string;
  position?: Position;
  /** Where the checkout was when they were saved. */
  head?: string;
  isDirty?: boolean;
  /** Somebody wrote a handover here that no record holds. */
  isUnpublished?: boolean;
  /** A session here has added to it since the position. */
  hasNews?: boolean;
}

export interface Piece {
  branch?: string;
  /** The newest. */
  words: Words;
  local?: BranchWork;
  /** The record that the branch stands on, if the work goes on from there. */
  reached?: Work;
  /** The records that this clone has yet to resume, newest first. */
  waiting: Work[];
}

const timeOf = ({ at }: Words): number => Date.parse(at ?? "") || 0;

export const newestFirst = (a: Words, b: Words): number => timeOf(b) - timeOf(a);

const wordsOf = ({ published_at, own, device, objective, task, next }: Work): Words => (
  { at: published_at, device: own ? undefined : device, objective: objective ?? task, next }
);

function goesOnHere({ position, isUnpublished, hasNews }: BranchWork, record: Work | undefined): boolean {
  if (!position || isUnpublished) return true;
  // An autosave is removed once its work has gone on or ended.
  if (!record || record.stage === "passed_over") return !!hasNews;
  // What follows this branch's own last record is new work.
  return !record.stage || record.stage === "done" && !record.later && !!hasNews;
}

function belongsTo(work: Work, { branch, local, reached, waiting }: Piece, saved: Map<string, Work>): boolean {
  const before = saved.get(local?.position?.record ?? "");
  const sides = [...waiting, ...before ? [before] : []];
  if (sides.some((side) => side.rivals?.includes(work.record) || side.later?.record === work.record)) return true;
  // Words that are in no open record give way to the one that is resumed on their branch.
  return !reached && waiting.length === 0 && branch !== undefined && branch === work.branch;
}

/** What was resumed is older than what waits, whatever the clocks say, unless the two are rivals. */
function withNewestWords(piece: Piece): Piece {
  const { local, reached, waiting: [first] } = piece;
  if (!first) return piece;
  const competes = local && (reached || local.hasNews || local.isUnpublished);
  return competes && timeOf(local) > timeOf(wordsOf(first))
    ? piece
    : { ...piece, branch: first.branch, words: wordsOf(first) };
}

/** `saved` is all that the store was seen to hold, by record, and `waiting` what one's own devices have left there. */
export function decidePieces(branches: BranchWork[], saved: Map<string, Work>, waiting: Work[]): Piece[] {
  const pieces: Piece[] = [];
  for (const local of branches.toSorted(newestFirst)) {
    const record = saved.get(local.position?.record ?? "");
    if (!goesOnHere(local, record)) continue;
    const reached = record?.stage ? undefined : record;
    const isRepeat = reached && !local.hasNews && !local.isUnpublished && pieces.some((one) => one.reached === reached);
    if (!isRepeat) pieces.push({ branch: local.branch, words: local, local, reached, waiting: [] });
  }
  for (const work of waiting.toSorted((a, b) => newestFirst(wordsOf(a), wordsOf(b)))) {
    if (pieces.some(({ reached }) => reached?.record === work.record)) continue;
    const piece = pieces.find((one) => belongsTo(work, one, saved));
    if (piece) piece.waiting.push(work);
    else pieces.push({ branch: work.branch, words: wordsOf(work), waiting: [work] });
  }
  return pieces.map(withNewestWords).sort((a, b) => newestFirst(a.words, b.words));
}
