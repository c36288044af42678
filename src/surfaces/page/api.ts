// The page reads through the same GET routes as any other client, and three of its own.
import type { ResumePlan } from "../../core/plan/plan.ts";
import type { Log, Shown } from "../../features/browse/results.ts";
import type { StoreStatus } from "../../features/status/results.ts";
import type { FilterChoices, FoundRecord, ListedDecision, Listing } from "../http/page/lists.ts";
import { authorization } from "./token.ts";

export type Status = StoreStatus;
export type LogLine = Log["lines"][number];
export type LogEntry = LogLine["records"][number];
export type { FilterChoices, FoundRecord, ListedDecision, Listing, Shown };

interface Answers {
  "api/v1/continuity/status": Status;
  "api/v1/continuity/log": Log;
  "api/v1/continuity/show": Shown;
  "api/v1/continuity/plan": ResumePlan;
  "page/filter": FilterChoices;
  "page/search": Listing<FoundRecord>;
  "page/decisions": Listing<ListedDecision>;
}

/** The server did not answer at all. What the page shows is then still the best that is known. */
export class Unreachable extends Error {}

/** It answered, but the token is missing or is that of an earlier server. */
export class TokenRefused extends Unreachable {}

export async function ask<Route extends keyof Answers>(
  route: Route,
  input: Record<string, string | number> = {},
): Promise<Answers[Route]> {
  const query = new URLSearchParams(Object.entries(input).map(([member, value]) => [member, String(value)]));
  const [status, answer] = await fetch(`/${route}?${query}`, { headers: authorization() })
    .then(async (response) => [response.status, await response.json()])
    .catch((cause) => Promise.reject(new Unreachable("The server has stopped.", { cause })));
  if (status === 401) throw new TokenRefused("Open the address that majordomus serve printed.");
  if (status !== 200) throw new Error(answer.error.message);
  return answer;
}
