// The devices that this person has paired with this one. They count in every repository, and no repository can add one.
// Each is a file named after its key, so two commands never contend for a list.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { PairedDevice } from "../../core/pair-code.ts";
import { ifPresent, readText, replaceFile, writing } from "../files.ts";
import type { Variables } from "../git/variables.ts";
import { userStateDirectory } from "../home.ts";

const folderOf = (variables: Variables): string => join(userStateDirectory(variables), "pairs");

/** Their Ed25519 public keys, in hex. A repository may have retired some: `currentTrust` leaves those out. */
export function pairedKeys(variables: Variables): string[] {
  return (ifPresent(() => readdirSync(folderOf(variables))) ?? []).filter((name) => /^[0-9a-f]{64}$/.test(name)).sort();
}

export function pairedDevices(variables: Variables): PairedDevice[] {
  const labelOf = (key: string): string | undefined => readText(join(folderOf(variables), key))?.trim() || undefined;
  return pairedKeys(variables).map((key) => ({ key, label: labelOf(key) }));
}

export function savePair(variables: Variables, { key, label = "" }: PairedDevice): void {
  replaceFile(join(folderOf(variables), key), `${label}\n`);
}

export function deletePair(variables: Variables, key: string): void {
  const path = join(folderOf(variables), key);
  writing(path, () => rmSync(path, { force: true }));
}
