// The branches that a checkout has been on while automatic sync was on, and that may have something left to save.
import { shortDigest } from "../../host/secret-traces.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import type { Workspace } from "../workspace.ts";

const VISITS = "visited-branches";

const fileOf = (branch: string): string => `${VISITS}/${shortDigest(branch, 16)}`;

export function noteVisit({ checkoutState, config, branch }: Workspace): void {
  if (branch === undefined || !isSwitchedOn(config, "autoSync") || checkoutState.has(fileOf(branch))) return;
  checkoutState.replace(fileOf(branch), branch);
}

export const visitedBranches = ({ checkoutState }: Workspace): string[] =>
  checkoutState.list(VISITS).flatMap((name) => checkoutState.read(`${VISITS}/${name}`) || []);

export const forgetVisit = ({ checkoutState }: Workspace, branch: string): void => checkoutState.remove(fileOf(branch));
