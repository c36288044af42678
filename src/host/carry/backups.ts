// Backups of code that is in no checkout any more. Each is a ref to a commit in the shape of a stash. A file says when
// each was made, and one that it does not list is never removed.
import { join } from "node:path";
import { BACKUP_DAYS } from "../../core/carry/limits.ts";
import { appendText, readText, replaceFile } from "../files.ts";
import { exactRefs } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { bringIn } from "./aside.ts";
import { dropRefs, setRefs, withCodeLock } from "./refs.ts";

/** `id` is that of the record whose code it is, or else that of the backup's own commit. */
export const backupRef = (id: string): string => `refs/majordomus/backup/${id.slice(0, 32)}`;

const listOf = ({ ownDirectory }: Repository): string => join(ownDirectory, "backups");

export async function keepBackups(
  repository: Repository,
  refs: [ref: string, commit: string][],
  now: Date,
): Promise<void> {
  if (refs.length === 0) return;
  for (const [, commit] of refs) await bringIn(repository, commit);
  await withCodeLock(repository, async () => {
    appendText(listOf(repository), refs.map(([ref]) => `${now.toISOString()} ${ref}\n`).join(""));
    await setRefs(repository, refs);
  });
}

/** By ref, when each backup was last made. */
function readList(repository: Repository): Map<string, string> {
  const rows = readText(listOf(repository))?.matchAll(/^(\S+) (refs\/majordomus\/backup\/[0-9a-f]{32})$/gm) ?? [];
  return new Map([...rows].map(([, time, ref]) => [ref, time]));
}

export async function clearOldBackups(repository: Repository, now: Date): Promise<void> {
  const isOld = ([, time]: [string, string]): boolean => now.getTime() - Date.parse(time) > BACKUP_DAYS * 86_400_000;
  if (![...readList(repository)].some(isOld)) return;
  await withCodeLock(repository, async () => {
    const listed = [...readList(repository)];
    await dropRefs(repository, listed.filter(isOld).map(([ref]) => ref));
    const left = new Set((await exactRefs(repository.git, listed.map(([ref]) => ref))).map(({ name }) => name));
    replaceFile(listOf(repository), listed.flatMap(([ref, time]) => left.has(ref) ? `${time} ${ref}\n` : []).join(""));
  });
}
