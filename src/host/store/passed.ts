// The heads that this clone has passed over. They live in the git common directory, since the original tool
// would drop them from continuity.json. A line adds an id; one that starts with `-` takes it back.
import { join } from "node:path";
import { appendText, readText } from "../files.ts";
import type { Repository } from "../git/repository.ts";

const pathIn = ({ ownDirectory }: Repository): string => join(ownDirectory, "passed-over");

export function readPassedOver(repository: Repository): Set<string> {
  const ids = new Set<string>();
  for (const [, isTakenBack, id] of readText(pathIn(repository))?.matchAll(/^(-?)([0-9a-f]{32})$/gm) ?? []) {
    if (isTakenBack) ids.delete(id);
    else ids.add(id);
  }
  return ids;
}

/** `chosen` is a record that the checkout now stands on, even if it was once passed over. */
export function passOver(repository: Repository, ids: string[], chosen?: string): void {
  const present = readPassedOver(repository);
  const lines = [...ids.filter((id) => !present.has(id)), ...chosen && present.has(chosen) ? [`-${chosen}`] : []];
  if (lines.length > 0) appendText(pathIn(repository), `${lines.join("\n")}\n`);
}
