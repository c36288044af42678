// What automatic sync has to know of the goings-on in a checkout: the branches that it has been on, which may have
// something left to save, and the agents that are in the middle of a turn.
import { shortDigest } from "../../host/digest.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import type { Workspace } from "../workspace.ts";

const VISITS = "visited-branches";
export const AT_WORK = "at-work";

const fileIn = (folder: string, name: string): string => `${folder}/${shortDigest(name, 16)}`;

const textsIn = ({ checkoutState }: Workspace, folder: string): string[] =>
  checkoutState.list(folder).flatMap((name) => checkoutState.read(`${folder}/${name}`) || []);

export function noteVisit({ checkoutState, config, branch, rememberKey }: Workspace): void {
  rememberKey?.();
  if (branch === undefined || !isSwitchedOn(config, "autoSync") || checkoutState.has(fileIn(VISITS, branch))) return;
  checkoutState.replace(fileIn(VISITS, branch), branch);
}

export const visitedBranches = (workspace: Workspace): string[] => textsIn(workspace, VISITS);

export const forgetVisit = ({ checkoutState }: Workspace, branch: string): void =>
  checkoutState.remove(fileIn(VISITS, branch));

/** A turn that was interrupted or killed has no end, so one that has been silent for this long is taken to be over. */
const SILENT_MS = 30 * 60_000;
/** Each write makes the next hook after a tool run in full, so the time is kept only roughly. */
const ROUGH_MS = 2 * 60_000;

const isWithin = ({ now }: Workspace, ms: number, time: string | undefined): boolean =>
  Math.abs(now().getTime() - Number(time)) < ms;

/** `session` is the agent's name, a space and the session's id. */
export function noteAtWork(workspace: Workspace, session: string, isAtWork: boolean): void {
  const { checkoutState, config, now } = workspace;
  const file = fileIn(AT_WORK, session);
  if (!isAtWork && checkoutState.has(file)) checkoutState.remove(file);
  if (!isAtWork || !isSwitchedOn(config, "autoSync") || isWithin(workspace, ROUGH_MS, checkoutState.read(file))) return;
  checkoutState.replace(file, String(now().getTime()));
}

/** An agent that waits for its user is not at work. */
export const isAnyoneAtWork = (workspace: Workspace): boolean =>
  textsIn(workspace, AT_WORK).some((time) => isWithin(workspace, SILENT_MS, time));

/** Forgets the turns that have long been silent, or all of them. */
export function forgetTurns(workspace: Workspace, which: "silent" | "all"): void {
  const { checkoutState } = workspace;
  for (const file of checkoutState.list(AT_WORK).map((name) => `${AT_WORK}/${name}`)) {
    if (which === "all" || !isWithin(workspace, SILENT_MS, checkoutState.read(file))) checkoutState.remove(file);
  }
}
