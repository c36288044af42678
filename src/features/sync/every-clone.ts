// What `status --all` and `sync --all` share: the clones to go through, and the words for those that cannot be found.
import { join } from "node:path";
import * as v from "valibot";
import { oneLine } from "../../core/text.ts";
import { isWithinMinutes, timestamp } from "../../core/time.ts";
import { userDataDirectory } from "../../host/environment.ts";
import { readText, replaceIfPossible } from "../../host/files.ts";
import type { Invocation } from "../../host/invocation.ts";
import { setUpClones } from "../../host/set-up-clones.ts";
import { isSwitchedOn } from "../../host/settings/personal.ts";
import { WatcherFiles } from "../../workspace/state/watcher.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export const MissingClone = v.object({
  folder: v.string(),
  /** When it was first missed. */
  since: v.string(),
});
export type MissingClone = v.InferOutput<typeof MissingClone>;

const MissedFile = v.pipe(v.string(), v.parseJson(), v.array(MissingClone));

const NAMED_FOR_DAYS = 3;

/**
 * A deleted clone cannot be told from one on a disk that is not mounted. So it stays on the machine's list, to count
 * again if it comes back, and is among the `missing` only for a while.
 */
export function findClones({ variables, now }: Invocation): { present: string[]; missing: MissingClone[] } {
  const clones = setUpClones(variables);
  const path = join(userDataDirectory(variables), "missing-clones.json");
  const saved = v.safeParse(MissedFile, readText(path));
  const before = saved.success ? saved.output : [];
  const lost = new Set(clones.flatMap(({ folder, isThere }) => isThere ? [] : folder));
  const missed = [...lost].map((folder) =>
    before.find((one) => one.folder === folder) ?? { folder, since: timestamp(now()) }
  );
  if (JSON.stringify(missed) !== JSON.stringify(before)) replaceIfPossible(path, JSON.stringify(missed));
  return {
    present: clones.flatMap(({ folder, isThere }) => isThere ? folder : []),
    missing: missed.filter(({ since }) => isWithinMinutes(since, now(), NAMED_FOR_DAYS * 24 * 60)),
  };
}

/** The checkouts whose work automatic sync should have sent by now, and has not. */
export const checkoutsBehind = (workspace: Workspace): string[] =>
  isSwitchedOn(workspace.config, "autoSync") ? new WatcherFiles(workspace).behind() : [];

export const NOTHING_SET_UP = "No repository is set up on this machine. Run majordomus setup in each that you work in.";

export function missingRows(missing: MissingClone[]): string[] {
  if (missing.length === 0) return [];
  const folders = missing.map(({ folder }) => oneLine(folder)).join(", ");
  return [`Not found: ${folders}. If a clone has moved, run majordomus setup in its new place.`];
}

/** The results are in the order of `items`. */
export async function aFewAtATime<T, R>(items: T[], most: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  await Promise.all(Array.from({ length: most }, async () => {
    for (const [at, item] of queue) results[at] = await work(item);
  }));
  return results;
}
