// How the work stands in this checkout, from what a sync saved and what git says now. It does not open the store.
import { decideOverview } from "../../core/standing/overview.ts";
import type { Overview } from "../../core/standing/standing.ts";
import type { Work } from "../../core/standing/work.ts";
import { minutesSince } from "../../core/time.ts";
import { readDeclarations } from "../../host/settings/files.ts";
import { type ContinuityState, readContinuity } from "../../workspace/state/continuity.ts";
import { mergedHeads } from "../../workspace/store/merged.ts";
import { WordsTrust } from "../../workspace/trust/resumed-words.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { heldAnywhere } from "../carry/presence.ts";
import { Judge } from "./judge.ts";

/** A fetch since the last sync may have changed who is trusted, or have shown that a branch was merged. */
async function asOfNow(workspace: Workspace, saved: Work[], trust: WordsTrust): Promise<Work[]> {
  const isUntrusted = ({ whose }: Work): boolean => whose === "untrusted";
  // Nobody need be asked about this device's own records, which are all that most hooks meet.
  const fromElsewhere = saved.filter((work) => !isUntrusted(work) && !(work.own && work.is_reached));
  const counting = new Set(await trust.stillCounting(fromElsewhere));
  const all = saved.filter((work) => counting.has(work) || !fromElsewhere.includes(work));
  const open = all.filter(({ stage, branch }) => !stage && branch !== workspace.branch).map((work) => (
    { ...work, id: work.record, dirty: !!work.uncommitted, publishedAt: work.published_at ?? "" }
  ));
  if (open.length === 0) return all;
  const merged = await mergedHeads(workspace, open, (await readDeclarations(workspace)).authority, false);
  return all.map((work) => merged.has(work.record) ? { ...work, stage: "merged" } : work);
}

const MOST_LISTED = 10;

interface Asking {
  /** What the reader types to run this program, where that is not `majordomus`. */
  command?: string;
  /** By default, what the last sync saved. */
  state?: ContinuityState;
  trust?: WordsTrust;
  /** How many of the waiting to judge. Each may cost a few git processes. */
  most?: number;
}

export async function overviewOf(workspace: Workspace, asking: Asking = {}): Promise<Overview> {
  const { state = readContinuity(workspace.state), trust = new WordsTrust(workspace), most = MOST_LISTED } = asking;
  const { branch, stateKey, config } = workspace;
  const { offers, other_work = [], more_offers = 0, last_sync, locked } = state;
  const position = state.branches[stateKey]?.record;
  const offered = new Set(offers.map(({ record }) => record));
  const rivals = new Set(
    [...offers, ...other_work].flatMap((work) =>
      offered.has(work.record) || work.record === position ? work.rivals ?? [] : []
    ),
  );
  const isUntaken = ({ record, code, stage }: Work): boolean =>
    code?.record === record && !/^(done|merged)$/.test(stage ?? "");
  const bears = (work: Work): boolean =>
    work.record === position || rivals.has(work.record) || isUntaken(work) || work.whose === "untrusted";
  const all = await asOfNow(workspace, [...offers, ...other_work.filter(bears)], trust);
  const judge = new Judge(
    workspace,
    state,
    (record) => all.find((work) => work.record === record && !work.stage),
    asking.command,
  );

  const own = all.find(({ record }) => record === position);
  const isOffer = (work: Work): boolean => (offered.has(work.record) || work.whose === "untrusted") && !work.stage;
  const others = all.filter((work) => work !== own);
  const untaken = [];
  for (const work of others.filter((work) => !isOffer(work) && isUntaken(work) && own?.code?.record !== work.record)) {
    if (untaken.length < most && await isWanted(workspace, judge, work)) untaken.push(work);
  }
  const ranked = [...others.filter(isOffer), ...untaken];
  const isHere = (work: Work): boolean => work.branch === branch;
  const listed = [...ranked.filter(isHere), ...ranked.filter((work) => !isHere(work))].slice(0, most);
  const [current, ...waiting] = await Promise.all([own, ...listed].map((work) => work && judge.standingOf(work)));
  return decideOverview({
    branch,
    current,
    waiting: waiting.filter((one) => one !== undefined),
    more: ranked.length - listed.length + more_offers,
    hasLocked: locked !== undefined,
    hasRemote: config.remotes().length > 0,
    lastSync: last_sync
      && { minutesAgo: minutesSince(last_sync.at, workspace.now()), hasFailed: last_sync.outcome === "unreachable" },
    program: asking.command,
  });
}

/** Code that no offer stands for waits, unless a checkout of this clone has it. On its own branch, it must be this one. */
async function isWanted(workspace: Workspace, judge: Judge, work: Work): Promise<boolean> {
  const isOwnBranch = work.branch !== undefined && work.branch === workspace.branch;
  if (!isOwnBranch && (await heldAnywhere(workspace)).has(work.record)) return false;
  return (await judge.see(work)).here.carried === undefined;
}
