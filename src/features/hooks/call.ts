// Reads the payload of a hook: which agent called, in which session, and for which checkout. An agent may move to
// another worktree, look into a nested repository, leave every repository, or make one in the folder where it began.
import { join, resolve } from "node:path";
import { sender } from "../../agents/index.ts";
import { type Delivery, MOST_HOOK_INPUT_BYTES, type Payload, type Provider } from "../../agents/provider.ts";
import { Failure } from "../../core/failure.ts";
import { plainLines } from "../../core/text.ts";
import { exists, isWithin } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";
import {
  forgetSessionPlaces,
  readSessionPlaces,
  saveSessionPlaces,
  type SessionPlaces,
  type Visit,
} from "../../host/session-places.ts";
import { isInSetUpClone, servesAgent, setUpMark } from "../../host/set-up-clones.ts";
import { StateDirectory } from "../../host/state-directory.ts";
import { openWorkspace } from "../../workspace/open.ts";
import type { Caller } from "../../workspace/state/episodes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hasOwnHook, type Hook, isSecondHook } from "./second-hook.ts";

export interface Call extends Delivery {
  workspace: Workspace;
  provider: Provider;
  /** The agent's name, a space and the session's id. */
  key: string;
  /** The other checkouts that the session has worked in. */
  earlier: string[];
  /** When the session began, if it has come to this checkout since its last event. */
  movedSince?: Date;
  /** No start of it was seen, since it began elsewhere or before `setup`. */
  isNew: boolean;
}

export interface Effect {
  context?: string;
  handover?: string;
  checkpoint?: string;
}

export const asCaller = ({ provider, session }: Call): Caller & { provider: string } => ({
  provider: provider.name,
  providerSession: session,
});

/** The event matters more than its details, so a payload that cannot be read counts as an empty one. */
export async function readPayload({ terminal }: Invocation): Promise<Payload> {
  try {
    const text = terminal.interactive ? "" : await terminal.input(MOST_HOOK_INPUT_BYTES);
    const payload = JSON.parse(plainLines(text).trim() || "{}");
    if (typeof payload === "object" && payload !== null && !Array.isArray(payload)) return payload;
  } catch {
    // The parser's message would quote the payload.
  }
  terminal.notice("majordomus: the hook's payload is not a JSON object of at most 32 MiB, so it was passed over.");
  return {};
}

/** Undefined outside a checkout. */
async function workspaceAt(invocation: Invocation): Promise<Workspace | undefined> {
  try {
    const workspace = await openWorkspace(invocation);
    return workspace.isBare ? undefined : workspace;
  } catch (error) {
    if (error instanceof Failure && error.code === "not_a_repository") return undefined;
    throw error;
  }
}

export const visitTo = ({ top, commonDirectory }: Workspace): Visit => ({ top, repository: commonDirectory });

/** A value from the payload, if it is one short line. It goes into the ledger, which must hold no conversation. */
const word = (text: string | undefined): string | undefined => /^[^\p{C}]{1,200}$/u.exec(text ?? "")?.[0];

/** Whether the agent works in `here`. A repository that it only looks into must get no state of ours. */
function isWorkplace(here: Visit, { folder, visits }: SessionPlaces, isHooked: () => boolean): boolean {
  if (visits.some(({ repository }) => repository === here.repository)) return true;
  if (visits.some(({ top }) => isWithin(here.top, top))) return false;
  return visits.length === 0 && isWithin(here.top, folder) || isHooked();
}

/** The checkout that an event is for. `here` is that of the folder which the event names, if that is in one. */
function checkoutFor(
  here: Visit | undefined,
  known: SessionPlaces | undefined,
  isHooked: () => boolean,
  isStart: boolean,
): Visit | undefined {
  const last = known?.visits.findLast(({ top }) => exists(join(top, ".git")));
  if (!here || !known) return here ?? last;
  // A start inside a known checkout may only follow a compaction. One outside them all is a session resumed there.
  const isResumed = isStart && !known.visits.some(({ top }) => isWithin(here.top, top));
  // Every known checkout is gone and this one has state, so the folder was moved or renamed during the session.
  const isMoved = !last && known.visits.length > 0 && new StateDirectory(here.top).list("").length > 0;
  return isResumed || isMoved || isWorkplace(here, known, isHooked) ? here : last;
}

/** Undefined when the agent works outside the checkouts that the hook is for, or another hook has the event. */
export async function receiveCall(given: Invocation, hook: Hook, payload: Payload): Promise<Call | undefined> {
  const { named, event, isUsers } = hook;
  const { variables } = given;
  const provider = sender(named, payload);
  const delivery = provider.read(payload);
  const [session, reason] = [delivery.session, delivery.reason].map(word);
  const key = `${provider.name} ${session ?? ""}`;
  const folder = resolve(given.directory, delivery.folder ?? ".");
  const there = { ...given, isHurried: true, directory: exists(folder) ? folder : given.directory };
  const opened = isUsers && !isInSetUpClone(there.directory, variables) ? undefined : await workspaceAt(there);
  const here = opened && visitTo(opened);
  const saved = session ? readSessionPlaces(variables, key) : undefined;
  if (isUsers && !here && event === "start" && reason !== "compact") {
    // A session that is resumed elsewhere has no more to do with the clone that it was in.
    const last = saved?.visits.at(-1);
    if (last && setUpMark(last.repository, variables)) forgetSessionPlaces(variables, key, given.now());
    return undefined;
  }
  const project = provider.projectVariable && variables[provider.projectVariable];
  const first = { folder: project || there.directory, began: given.now().getTime(), visits: [] };
  // A user's hooks keep nothing of a session until it comes to a clone that is set up.
  const isNew = isUsers && !!session && !saved && event === "turn" && delivery.moment !== "stop";
  const known = isNew ? first : saved;
  const visit = checkoutFor(here, known, () => hasOwnHook(here!, provider, "start", variables), event === "start");
  const isServed = !isUsers || visit && servesAgent(visit.repository, variables, provider.name);
  if (!isServed || visit && isSecondHook(hook, { ...delivery, provider, key }, visit, given)) {
    opened?.git.close();
    return undefined;
  }
  const from = known?.visits.at(-1)?.top;
  const others = known?.visits.filter(({ top }) => top !== visit?.top) ?? [];
  const hasMoved = known !== undefined && visit !== undefined && visit.top !== from;
  if (hasMoved || session && !known && event === "start") {
    saveSessionPlaces(variables, key, { ...known ?? first, visits: visit ? [...others, visit] : [] });
  }
  if (!visit) return undefined;
  return {
    ...delivery,
    session,
    reason,
    provider,
    key,
    isNew,
    transcript: delivery.transcript && resolve(there.directory, delivery.transcript),
    workspace: visit === here ? opened! : await openWorkspace({ ...there, directory: visit.top }),
    earlier: others.map((other) => other.top),
    movedSince: hasMoved ? new Date(known.began) : undefined,
  };
}
