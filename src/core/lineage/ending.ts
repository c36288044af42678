// Which lines `done --branch` and `done --record` end. Nobody is looking at that work, so in doubt a line is left as it is.
import { byTime, isReadable, type RecordSummary } from "../record/summary.ts";
import { hasPairs, isOwnDevice } from "../trust.ts";
import { linesFor } from "./apart.ts";
import { endOf, type Standpoint } from "./offers.ts";
import { passOverIdleSaves } from "./saves.ts";

export interface EndingFacts extends Pick<Standpoint, "graph" | "trust" | "merged"> {
  /** By branch of this clone, the record that it stands on. */
  positions: ReadonlyMap<string, string>;
  /** The default branch's names. What waits there may well be a colleague's own. */
  sharedBranches: string[];
}

export interface BranchEnding {
  /** For each line to end, the record that its last one continues. That of the branch's position comes last. */
  ends: RecordSummary[];
  /** The heads on the branch that may be someone else's work, or whose line goes on under another branch too. */
  spares: RecordSummary[];
}

/** The heads of each unfinished line as other machines see them, so with those that were dismissed here. */
function openLines({ graph, trust, merged, positions }: EndingFacts): RecordSummary[][] {
  const lines = linesFor(graph, trust, { standsOn: [...positions.values()] });
  passOverIdleSaves(graph, lines);
  // Work that waits for this person's answer stands by itself, whatever else its line has.
  return [...lines.byId.values()].flatMap((line) => [line.handed, endOf(line) ? [] : line.live])
    .map((heads) => heads.filter(({ id }) => !merged?.has(id)).sort(byTime)).filter((heads) => heads.length > 0);
}

/** Work that was renamed here, or resumed on another branch, goes by the name that it has here. */
function branchesOf({ graph, positions }: EndingFacts, head: RecordSummary): string[] {
  const standing = [...positions].filter(([, record]) => graph.surviving(record) === head.id).map(([name]) => name);
  return standing.length > 0 ? standing : isReadable(head) && head.branch !== undefined ? [head.branch] : [];
}

function endingAmong(facts: EndingFacts, open: RecordSummary[][], branch: string): BranchEnding {
  const { graph, trust, positions, sharedBranches } = facts;
  const isOnBranch = (head: RecordSummary): boolean => branchesOf(facts, head).includes(branch);
  const isOwn = ({ key }: RecordSummary): boolean => isOwnDevice(trust, key);
  const position = graph.survivor(positions.get(branch));
  const touching = open.filter((heads) => heads.some(isOnBranch));
  const whole = touching.filter((heads) => heads.every(isOnBranch));
  // Where no device is known as this person's, any signer may be their other machine.
  const knowsOwn = hasPairs(trust) || trust.mine.size > 0;
  const tookPart = (head: RecordSummary): boolean => head.line === position?.line || graph.wayBack(head).some(isOwn);
  const own = whole.filter((heads) =>
    heads.some((head) => isOwn(head) || head === position || !knowsOwn && tookPart(head))
  );
  // Ended work counts too, so that running the command twice does not go on to a colleague's.
  const isStranger = (): boolean =>
    !position && ![...graph.records.values()].some((record) => record.branch === branch && isOwn(record));
  const isOneSigner = new Set(touching.map((heads) => heads.at(-1)!.key)).size === 1;
  const ending = !knowsOwn && isOneSigner && !sharedBranches.includes(branch) && isStranger() ? whole : own;
  const isAtHand = ({ line }: RecordSummary): number => Number(line === position?.line);
  return {
    ends: ending.map((heads) => heads.at(-1)!).sort((a, b) => isAtHand(a) - isAtHand(b) || byTime(a, b)),
    spares: touching.filter((heads) => !ending.includes(heads)).flat().filter(isOnBranch),
  };
}

export const decideEnding = (facts: EndingFacts, branch: string): BranchEnding =>
  endingAmong(facts, openLines(facts), branch);

/** For a line that has no branch to name it by. Naming its record says whose it is, unless pairs say otherwise. */
export function decideDetachedEnding(facts: EndingFacts, line: string): BranchEnding {
  const { trust } = facts;
  const heads = openLines(facts).flat().filter((head) => head.line === line);
  const isOwn = !hasPairs(trust) && trust.mine.size === 0 || heads.some(({ key }) => isOwnDevice(trust, key));
  const isDetached = heads.every((head) => isReadable(head) && branchesOf(facts, head).length === 0);
  return isOwn && isDetached ? { ends: heads.slice(-1), spares: [] } : { ends: [], spares: heads };
}

/** The branches that have unfinished work in the store, whoever's it is. The newest comes first. */
export function branchesWithWork(facts: EndingFacts): string[] {
  const heads = openLines(facts).flat().sort((a, b) => byTime(b, a));
  return [...new Set(heads.flatMap((head) => branchesOf(facts, head)))];
}

/** What a typed name may mean: itself, and then the branch that it is a ref of. */
export function spellingsOf(typed: string, remotes: string[]): string[] {
  const prefixes = [
    "refs/heads/",
    "heads/",
    ...remotes.flatMap((remote) => ["refs/remotes/", "remotes/", ""].map((start) => `${start}${remote}/`)),
  ];
  const short = prefixes.filter((prefix) => typed.startsWith(prefix)).map((prefix) => typed.slice(prefix.length));
  return [...new Set([typed, ...short])].filter(Boolean);
}
