// Decides which checkout an event belongs to. An agent may move to another worktree, look into a nested repository,
// leave every repository, or make one in the empty folder where it began.

import { join } from "node:path";
import { exists, isWithin } from "../../host/files.ts";
import { StateDirectory } from "../../host/state/directory.ts";
import type { Visit, Whereabouts } from "../../host/whereabouts.ts";
import { hasOwnHook } from "../../providers/hook-command.ts";
import type { Provider } from "../../providers/provider.ts";

/** A repository that the agent only looks into must get no state of ours. */
function isWorkplace(here: Visit, { folder, visits }: Whereabouts, provider: Provider): boolean {
  if (visits.some(({ repository }) => repository === here.repository)) return true;
  if (visits.some(({ top }) => isWithin(here.top, top))) return false;
  return visits.length === 0 && isWithin(here.top, folder) || hasOwnHook(here.top, provider, "start");
}

/** `here` is the checkout of the folder that the event names, if that is in one. */
export function checkoutFor(
  here: Visit | undefined,
  known: Whereabouts | undefined,
  provider: Provider,
  isStart: boolean,
): Visit | undefined {
  const last = known?.visits.findLast(({ top }) => exists(join(top, ".git")));
  if (!here || !known) return here ?? last;
  // A start also follows a compaction, wherever the agent is by then. Elsewhere it is a session that was resumed there.
  const isResumed = isStart && !known.visits.some(({ top }) => isWithin(here.top, top));
  // Its checkout was moved or renamed under it, with its state.
  const isMoved = !last && known.visits.length > 0 && new StateDirectory(here.top, []).list("").length > 0;
  return isResumed || isMoved || isWorkplace(here, known, provider) ? here : last;
}
