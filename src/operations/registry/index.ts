// Every operation, by its command. Each is loaded only when it runs, so that a hook starts fast.
import type { Operation } from "../operation.ts";
import { capture } from "./capture.ts";
import { continuity } from "./continuity.ts";
import { daily } from "./daily.ts";
import { episodes } from "./episodes.ts";
import { views } from "./views.ts";
import { work } from "./work.ts";

export type Registry = Record<string, () => Promise<{ default: Operation }>>;

export const OPERATIONS: Registry = { ...daily, ...work, ...episodes, ...continuity, ...views, ...capture };

export async function loadAll(registry: Registry = OPERATIONS): Promise<Operation[]> {
  return (await Promise.all(Object.values(registry).map((load) => load()))).map((module) => module.default);
}
