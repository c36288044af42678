// Tells an agent, once, about work that a background sync fetched after its briefing.
import { cited } from "../../core/briefing/phrases.ts";
import { deviceName } from "../../core/device-name.ts";
import type { Work } from "../../core/standing/work.ts";
import { lines, short } from "../../core/text.ts";
import { typedCommand } from "../../host/launcher.ts";
import type { StateDirectory } from "../../host/state-directory.ts";
import { changeSession } from "../../workspace/state/agent-sessions.ts";
import { readContinuity } from "../../workspace/state/continuity.ts";
import type { Call } from "./call.ts";

const MOST_NAMED = 5;

/** A damaged file counts as no offers. The briefing and `doctor` report it, so that not every turn does. */
export function savedOffers(state: StateDirectory): Work[] {
  try {
    return readContinuity(state).offers;
  } catch {
    return [];
  }
}

/** Marks the offers as known to this session, and gives those that were new to it. */
export async function markOffersKnown({ workspace, key }: Call, offers: Work[]): Promise<Work[]> {
  if (offers.length === 0) return [];
  const before = await changeSession(workspace.state, key, { offers: offers.map(({ record }) => record) });
  return offers.filter(({ record }) => !before.offers?.includes(record));
}

function describe({ record, device, branch, task, continues }: Work): string {
  const about = `${branch ? `, branch ${cited(branch)}` : ""}${task ? `, task ${cited(task)}` : ""}`;
  const relation = continues ? ": it continues this checkout's work" : "";
  return `> ${short(record)} from ${cited(deviceName(device))}${about}${relation}`;
}

export async function announceOffers(call: Call, known: string[] = []): Promise<string | undefined> {
  if (savedOffers(call.workspace.state).every(({ record }) => known.includes(record))) return undefined;
  const fresh = await markOffersKnown(call, savedOffers(call.workspace.state));
  if (fresh.length === 0) return undefined;
  return lines(
    "Work from another device has arrived since the briefing:",
    fresh.slice(0, MOST_NAMED).map(describe),
    fresh.length > MOST_NAMED && `And ${fresh.length - MOST_NAMED} more.`,
    `Nothing was resumed. Tell the user; ${typedCommand(call.workspace.variables)} arrive shows it and takes it up.`,
  );
}
