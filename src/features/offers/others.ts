// Gathers the work that has to do with other people, from what a sync saved.
import { handedOverViews, theirView } from "../../core/standing/others.ts";
import type { OthersOverview } from "../../core/standing/standing.ts";
import type { Work } from "../../core/standing/work.ts";
import type { ContinuityState } from "../../workspace/state/continuity.ts";
import type { Judge } from "./judge.ts";

const MOST_JUDGED = 5;

const ifAny = <T>(items: T[]): T[] | undefined => items.length > 0 ? items : undefined;

/** `asOfNow` judges saved work again, by who is trusted and what is merged now. */
export async function workOfOthers(
  { theirs = [], more_theirs = 0, handed = [], given = [] }: ContinuityState,
  asOfNow: (saved: Work[]) => Promise<Work[]>,
  judge: Judge,
  now: Date,
): Promise<OthersOverview> {
  const all = theirs.length + handed.length + given.length > 0 ? await asOfNow([...theirs, ...handed, ...given]) : [];
  const open = (saved: Work[]): Work[] => saved.filter((work) => all.includes(work));
  const others = open(theirs).map((work) => theirView(work, now));
  return {
    theirs: ifAny(others),
    theirs_total: others.length + more_theirs || undefined,
    handed_to_me: ifAny(await Promise.all(open(handed).slice(0, MOST_JUDGED).map((work) => judge.standingOf(work)))),
    handed_over: ifAny(handedOverViews(open(given), now)),
  };
}
