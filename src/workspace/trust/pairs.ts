// The devices that this person has paired with this one. They count in every repository, and no repository can add one.
// Each is a file named after its key, so two commands never contend for a list.
import { join } from "node:path";
import type { PairedDevice } from "../../core/pair-code.ts";
import { userStateDirectory } from "../../host/environment.ts";
import { listFolder, readText, removeAll, rename, replaceFile, writing } from "../../host/files.ts";
import type { Variables } from "../../host/git/variables.ts";

const folderOf = (variables: Variables): string => join(userStateDirectory(variables), "pairs");
const removedFolder = (variables: Variables): string => join(userStateDirectory(variables), "removed-pairs");

const keysIn = (folder: string): string[] => listFolder(folder).filter((name) => /^[0-9a-f]{64}$/.test(name)).sort();

/** Their Ed25519 public keys, in hex. A repository may have retired some: `currentTrust` leaves those out. */
export const pairedKeys = (variables: Variables): string[] => keysIn(folderOf(variables));

export const unpairedKeys = (variables: Variables): string[] => keysIn(removedFolder(variables));

export function pairedDevices(variables: Variables): PairedDevice[] {
  const labelOf = (key: string): string | undefined => readText(join(folderOf(variables), key))?.trim() || undefined;
  return pairedKeys(variables).map((key) => ({ key, label: labelOf(key) }));
}

export function savePair(variables: Variables, { key, label = "" }: PairedDevice): void {
  removeAll(join(removedFolder(variables), key));
  replaceFile(join(folderOf(variables), key), `${label}\n`);
}

/** The key is remembered. With no trust list a stranger's records count, and a removed device must not become one. */
export function deletePair(variables: Variables, key: string): void {
  const removed = join(removedFolder(variables), key);
  writing(removed, () => rename(join(folderOf(variables), key), removed));
}
