// A record that is sent during an agent's session says that the session is open, and a record never changes. If nothing
// follows it, a ref on the remote says that the session has closed. Another record would say so too, but would fork the
// work of any device that had already resumed the first. The ref is not signed, and only silences a warning.
import { join } from "node:path";
import { listFolder, readText, replaceIfPossible } from "../files.ts";
import type { Repository } from "../git/repository.ts";

/** Each is named by its record's id. */
export const CLOSED_REFS = "refs/majordomus/closed/";

const folderOf = ({ cacheDirectory }: Repository): string => join(cacheDirectory, "closed-sessions");
const pathOf = (repository: Repository, remote: string): string =>
  join(folderOf(repository), encodeURIComponent(remote));
const idsIn = (text = ""): string[] => text.match(/^[0-9a-f]{32}$/gm) ?? [];

/** The records that the remote marked so when it was last listed. */
export const closedOn = (repository: Repository, remote: string): string[] =>
  idsIn(readText(pathOf(repository, remote)));

export function saveClosed(repository: Repository, remote: string, records: string[]): void {
  const text = idsIn(records.join("\n")).join("\n");
  if (text !== closedOn(repository, remote).join("\n")) replaceIfPossible(pathOf(repository, remote), text, 0o644);
}

export function hasSessionClosed(repository: Repository, record: string): boolean {
  const folder = folderOf(repository);
  return listFolder(folder).some((name) => idsIn(readText(join(folder, name))).includes(record));
}
