// How the page talks to the server. It uses the same GET routes as any other client, and one of its own.
import type { ResumePlan } from "../../core/plan/plan.ts";
import type { DevicesAndBranches } from "../../features/browse/records.ts";
import type { Log, LogEntry, LogLine, Match, Matches, Shown } from "../../features/browse/results.ts";
import type { StoreStatus } from "../../features/status/status.ts";
import { learnDevices } from "./devices.ts";

/**
 * The token is kept in this origin's local storage, so that a reload and other tabs have it too. A cookie would go to
 * every port of the machine.
 */
const TOKEN_KEY = "token";

/** Moves the token from the address that `serve` prints into storage. */
export function keepToken(): void {
  const token = /^#token=(\w+)$/.exec(location.hash)?.[1];
  if (!token) return;
  localStorage.setItem(TOKEN_KEY, token);
  history.replaceState(history.state, "", location.pathname + location.search);
}

const authorization = (): Record<string, string> => ({ Authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}` });

export type Status = StoreStatus;
export type { LogEntry, LogLine, Match, Shown };

interface Answers {
  "api/v1/continuity/status": Status;
  "api/v1/continuity/log": Log;
  "api/v1/continuity/show": Shown;
  "api/v1/continuity/plan": ResumePlan;
  "api/v1/search": Matches;
  "page/filter": DevicesAndBranches;
}

/** The server did not answer at all. The page then keeps what it shows. */
export class ServerUnreachable extends Error {}

/** It answered, but the token is missing or is that of an earlier server. */
export class TokenRefused extends ServerUnreachable {}

const OVERDUE_MS = 5000;

let overdue = 0;

export const isStalled = (): boolean => overdue > 0;

/**
 * A suspended server still takes connections, and answers none. The request is left to wait, since a server that is
 * only slow looks the same. The window gets a `stall` event when that begins or ends.
 */
function watched<Answer>(request: Promise<Answer>): Promise<Answer> {
  const count = (change: number): void => {
    overdue += change;
    dispatchEvent(new Event("stall"));
  };
  let isOverdue = false;
  const timer = setTimeout(() => {
    isOverdue = true;
    count(1);
  }, OVERDUE_MS);
  return request.finally(() => isOverdue ? count(-1) : clearTimeout(timer));
}

export async function ask<Route extends keyof Answers>(
  route: Route,
  input: Record<string, string | number | boolean> = {},
): Promise<Answers[Route]> {
  const query = new URLSearchParams(Object.entries(input).map(([member, value]) => [member, String(value)]));
  const request = fetch(`/${route}?${query}`, { headers: authorization() })
    .then(async (response) => [response.status, await response.json()]);
  const [httpStatus, answer] = await watched(request)
    .catch((cause) => Promise.reject(new ServerUnreachable("The server has stopped.", { cause })));
  if (httpStatus === 401) throw new TokenRefused("Open the address that majordomus serve printed.");
  if (httpStatus !== 200) throw new Error(answer.error.message);
  return answer;
}

/** The last answer of `continuity status`, which every part of the page draws from. */
let status: Status | undefined;
let reading: Promise<Status> | undefined;
let choices: DevicesAndBranches = { devices: [], branches: [] };

/** The filter's devices and branches change only when this does: the store, and who its signers are. */
const storeState = ({ store, lines }: Status): string =>
  JSON.stringify([
    store.tip,
    store.records,
    lines.map(({ heads }) => heads.map(({ trust, person }) => [trust, person])),
  ]);

async function fetchStatus(): Promise<Status> {
  const [now, first] = await Promise.all([ask("api/v1/continuity/status"), status ? undefined : ask("page/filter")]);
  if (!status || storeState(status) !== storeState(now)) choices = first ?? await ask("page/filter");
  learnDevices([...choices.devices, ...now.device ? [{ device: now.device, whose: "this_device" } as const] : []]);
  return status = now;
}

export const refreshStatus = (): Promise<Status> => reading ??= fetchStatus().finally(() => reading = undefined);

export const currentStatus = (): Promise<Status> => status ? Promise.resolve(status) : refreshStatus();

export const knownFilterChoices = (): DevicesAndBranches => choices;

/**
 * Runs one `work` at a time and, of the calls made meanwhile, only the last: a held key does not queue a hundred.
 * Each call resolves when the last has run.
 */
export function latestOnly(work: () => Promise<void>): () => Promise<void> {
  let isAsked = false;
  let running: Promise<void> | undefined;
  async function run(): Promise<void> {
    while (isAsked) {
      isAsked = false;
      await work();
    }
  }
  return () => {
    isAsked = true;
    return running ??= run().finally(() => running = undefined);
  };
}
