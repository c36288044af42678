// An agent may run several of our hooks for one event: the user's, the checkout's, and those of another agent's file.
// This finds whether the one that is running has to stand back.
import { join } from "node:path";
import { holdsHook } from "../../agents/hook-command.ts";
import type { Delivery, EventName, Provider } from "../../agents/provider.ts";
import { markOf } from "../../core/state/progress.ts";
import { isRepeat } from "../../core/state/repeats.ts";
import type { Variables } from "../../host/git/variables.ts";
import type { Invocation } from "../../host/invocation.ts";
import { logHookRun, type Visit } from "../../host/session-places.ts";
import { servesAgent, setUpMark } from "../../host/set-up-clones.ts";

/** The hook that ran. */
export interface Hook {
  /** The agent whose settings hold it. */
  named: Provider;
  event: EventName;
  /** It is in the user's own settings, and so is only for the clones where `setup` has run. */
  isUsers: boolean;
}

/** Whether the agent has a hook of ours for the event in that checkout: one of the checkout's, or the user's. */
export function hasOwnHook(
  { top, repository }: Visit,
  provider: Provider,
  event: EventName,
  variables: Variables,
): boolean {
  return holdsHook(join(top, provider.wiring.file), provider, event)
    || servesAgent(repository, variables, provider.name)
      && holdsHook(provider.user.files(variables).hooks, provider, event);
}

/** Whether another hook takes this event, or has taken it. */
export function isSecondHook(
  { named, event, isUsers }: Hook,
  { provider, key, moment, said, steps }: Delivery & { provider: Provider; key: string },
  visit: Visit,
  { variables, now }: Invocation,
): boolean {
  // Some agents also run another agent's hooks. Where they have their own, those give more.
  if (provider.name !== named.name && hasOwnHook(visit, provider, event, variables)) return true;
  if (!setUpMark(visit.repository, variables)) return false;
  // Either hook may be unapproved or unread in this session, so whichever runs first takes the event.
  return isRepeat(logHookRun(variables, key, {
    at: now().getTime(),
    event: [event, moment, said?.kind, steps && markOf([JSON.stringify(steps)])].join(" "),
    source: `${named.name} ${isUsers ? "user" : "checkout"}`,
  }));
}
