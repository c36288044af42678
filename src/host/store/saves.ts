// The refs of autosaves, and what this clone remembers of them. A save is no history, so it is not in the store. Its
// ref names a commit with no parent whose one file is the record, and the ref is the same here and on a remote.
import { statSync } from "node:fs";
import { join } from "node:path";
import { CLONE_DIGITS, firstSerial } from "../../core/lineage/series.ts";
import { recordPath } from "../../core/record/format.ts";
import type { TreeFile } from "../admission/blobs.ts";
import { shortDigest } from "../digest.ts";
import { randomHex, readText, replaceFile, replaceIfPossible } from "../files.ts";
import { ignoreGitFailure } from "../git/git.ts";
import { refsUnder } from "../git/refs.ts";
import type { Repository } from "../git/repository.ts";
import { withEditCommit } from "./commits.ts";
import { advanceRef } from "./refs.ts";
import { RECORDS_FOLDER } from "./trees.ts";

export const SAVE_REFS = "refs/majordomus/saves/";

export const saveRef = (record: string): string => SAVE_REFS + record;

/** Anyone who can push can make these refs, so no more than this many are fetched. */
export const MOST_SAVES = 1000;

export const isRecordId = (name: string): boolean => /^[0-9a-f]{32}$/.test(name);

/**
 * The same commit, for as long as some work here stands on the save. Another device may use this clone as its remote,
 * and then removes the first ref when the save is replaced.
 */
export const KEPT_REFS = "refs/majordomus/kept/";

/** By record, the commit of each save under one folder of refs. */
export async function savesUnder({ git }: Repository, folder: string): Promise<Map<string, string>> {
  const refs = (await refsUnder(git, folder)).map(({ name, object }) => [name.slice(folder.length), object]);
  return new Map(refs.filter(([record]) => isRecordId(record)) as [string, string][]);
}

/** The same for all the saves in this clone. */
export const saveCommits = async (repository: Repository): Promise<Map<string, string>> =>
  new Map([...await savesUnder(repository, SAVE_REFS), ...await savesUnder(repository, KEPT_REFS)]);

/** The record's file in each commit. One that has none, or that has just been replaced and removed, is left out. */
export async function saveFiles({ git }: Repository, commits: ReadonlyMap<string, string>): Promise<TreeFile[]> {
  const files = await Promise.all([...commits].map(async ([record, commit]) => {
    const path = recordPath(record);
    const found = await git.objects.describe(`${commit}:${path}`).catch(ignoreGitFailure);
    return found?.type === "blob" ? [{ mode: "100644", oid: found.oid, path }] : [];
  }));
  return files.flat();
}

/** The commit of a save, its two trees and its record's blob. */
export async function objectsOfSave({ git }: Repository, record: string, commit: string): Promise<string[]> {
  const names = [commit, `${commit}^{tree}`, `${commit}:${RECORDS_FOLDER}`, `${commit}:${recordPath(record)}`];
  return (await Promise.all(names.map((name) => git.objects.describe(name)))).flatMap((found) => found?.oid ?? []);
}

export function writeSave(repository: Repository, record: string, bytes: Uint8Array): Promise<void> {
  const edit = { put: [{ path: recordPath(record), bytes }], remove: [] };
  return withEditCommit(repository, undefined, edit, async (commit) => {
    await advanceRef(repository, saveRef(record), undefined, commit);
  });
}

const idsIn = (path: string): string[] => readText(path)?.match(/^[0-9a-f]{32}$/gm) ?? [];

const listingOf = ({ cacheDirectory }: Repository, remote: string): string =>
  join(cacheDirectory, "saves", encodeURIComponent(remote));

/** The saves that the remote had at the end of the last sync with it. */
export const savesOn = (repository: Repository, remote: string): string[] => idsIn(listingOf(repository, remote));

export function rememberSavesOn(repository: Repository, remote: string, records: string[]): void {
  const text = records.toSorted().join("\n");
  if (text !== savesOn(repository, remote).join("\n")) replaceIfPossible(listingOf(repository, remote), text, 0o644);
}

const MOST_REPLACED = 2000;

const replacedPath = ({ cacheDirectory }: Repository): string => join(cacheDirectory, "replaced-saves");

/** By id, the serial of each save that has lately gone from this clone. A command may still name one. */
export function replacedSaves(repository: Repository): Map<string, string> {
  const rows = readText(replacedPath(repository))?.matchAll(/^([0-9a-f]{32}) ([0-9a-f]{32})$/gm) ?? [];
  return new Map([...rows].map(([, record, serial]) => [record, serial]));
}

export function rememberReplaced(repository: Repository, saves: [record: string, serial: string][]): void {
  if (saves.length === 0) return;
  const rows = [...replacedSaves(repository), ...saves].slice(-MOST_REPLACED).map((row) => `${row.join(" ")}\n`);
  replaceIfPossible(replacedPath(repository), rows.join(""), 0o644);
}

const cloneFile = ({ ownDirectory }: Repository): string => join(ownDirectory, "clone");

/** A copy of the folder is another clone, so the name holds only where it was made. */
const placeOf = ({ commonDirectory }: Repository): string =>
  shortDigest(`${statSync(commonDirectory).ino} ${commonDirectory}`, 16);

/** A random name for this clone, since two may share a key and each must replace only its own saves. */
const savedCloneId = (repository: Repository): string | undefined =>
  new RegExp(`^([0-9a-f]{${CLONE_DIGITS}}) ${placeOf(repository)}\n$`).exec(readText(cloneFile(repository)) ?? "")?.[1];

export const isSerialOf = (repository: Repository, serial: string): boolean =>
  serial.slice(0, CLONE_DIGITS) === savedCloneId(repository);

/** The serial that begins a new series of this clone's. */
export function newSerial(repository: Repository): string {
  const saved = savedCloneId(repository);
  const clone = saved ?? randomHex(CLONE_DIGITS);
  if (!saved) replaceFile(cloneFile(repository), `${clone} ${placeOf(repository)}\n`, 0o644);
  return firstSerial(clone, randomHex(CLONE_DIGITS));
}
