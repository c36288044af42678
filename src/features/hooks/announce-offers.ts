// Tells an agent, once, about work that a background sync fetched after its briefing.
import { describeNews, describeUnjudgedNews } from "../../core/briefing/arrival.ts";
import { byUrgency } from "../../core/standing/overview.ts";
import type { Overview } from "../../core/standing/standing.ts";
import type { Work } from "../../core/standing/work.ts";
import { typedCommand } from "../../host/launcher.ts";
import { isHandsOff } from "../../host/settings/personal.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { changeSession } from "../../workspace/state/agent-sessions.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import type { Call } from "./call.ts";

/** A damaged file counts as no offers. The briefing and `doctor` report it, so that not every turn does. */
export function savedOffers(state: StateDirectory): Work[] {
  try {
    return readContinuity(state).offers;
  } catch {
    return [];
  }
}

/** A device that is at work replaces its save all the time, and that is news only once. */
const nameOf = ({ record, series }: Work): string => series ?? record;

/** Marks the offers as known to this session, and gives those that were new to it. */
export async function markOffersKnown({ workspace, key }: Call, offers: Work[]): Promise<Work[]> {
  if (offers.length === 0) return [];
  const before = await changeSession(workspace.state, key, { offers: offers.map(nameOf) });
  return offers.filter((work) => !before.offers?.includes(nameOf(work)));
}

/** How the work that waits stands now, the likeliest first. Judging it costs git processes, so `records` come first. */
export async function judgeWaiting(
  { workspace }: Call,
  records: string[],
): Promise<Pick<Overview, "current" | "waiting">> {
  const { overviewOf } = await import("../offers/overview.ts");
  const saved = readContinuity(workspace.state);
  const rank = ({ record }: Work): number => Number(!records.includes(record));
  const state = { ...saved, offers: saved.offers.toSorted((a, b) => rank(a) - rank(b)) };
  const { current, waiting } = await overviewOf(workspace, {
    state,
    command: typedCommand(workspace.variables),
    news: records,
  });
  return { current, waiting: byUrgency({ waiting }, workspace.branch) };
}

export async function announceOffers(call: Call, known: string[] = []): Promise<string | undefined> {
  const { state, config, variables } = call.workspace;
  const offers = savedOffers(state);
  if (offers.map(nameOf).join() === known.join()) return undefined;
  // Work that has been taken is news again when its device goes on with it.
  if (offers.length === 0) await changeSession(state, call.key, { offers: undefined });
  const fresh = (await markOffersKnown(call, offers)).map(({ record }) => record);
  if (fresh.length === 0) return undefined;
  const { current, waiting } = await judgeWaiting(call, fresh).catch(() => undefined) ?? {};
  if (!waiting) return describeUnjudgedNews(typedCommand(variables));
  const arrived = waiting.filter(({ record }) => fresh.includes(record));
  if (arrived.length === 0) return undefined;
  const opening = isHandsOff(config) ? { lines: [] } : undefined;
  return describeNews(arrived, fresh.length - arrived.length, opening, current?.continued_by);
}
