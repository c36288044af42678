// The records that this clone has dismissed or passed over, and so is not offered again. Every worktree shares the
// file. A line adds an id, and one that starts with `-` takes it back.
import { join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { appendText, createFile, exists, readText } from "../../host/files.ts";
import type { Repository } from "../../host/git/repository.ts";

const pathIn = ({ ownDirectory }: Repository): string => join(ownDirectory, "passed-over");

export function readPassedOver(repository: Repository): Set<string> {
  const text = readText(pathIn(repository));
  if (text === "" || text?.includes("\0")) {
    const cause = `${pathIn(repository)} is damaged, so it is not known which records were dismissed or passed over.`;
    throw new Failure("internal", "state_damaged", `${cause} Restore it, or remove it to be offered them again.`);
  }
  const ids = new Set<string>();
  for (const [, isTakenBack, id] of text?.matchAll(/^(-?)([0-9a-f]{32})$/gm) ?? []) {
    if (isTakenBack) ids.delete(id);
    else ids.add(id);
  }
  return ids;
}

/** `chosen` is a record that the checkout now stands on, even if it was once passed over. */
export function passOver(repository: Repository, ids: string[], chosen?: string): void {
  const [path, present] = [pathIn(repository), readPassedOver(repository)];
  const lines = [...ids.filter((id) => !present.has(id)), ...chosen && present.has(chosen) ? [`-${chosen}`] : []];
  const text = `${lines.join("\n")}\n`;
  // A new file is created with its text in it, since an empty one counts as damaged.
  if (lines.length > 0 && (exists(path) || !createFile(path, text))) appendText(path, text);
}
