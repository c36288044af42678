// What this clone knows of the encrypted parts that it has made or opened. It is a cache: without it they are sent anew.
import { createHash } from "node:crypto";
import { join } from "node:path";
import * as v from "valibot";
import { listFolder, readText, removeAll, replaceIfPossible } from "../files.ts";
import type { Repository } from "../git/repository.ts";
import { codeRefs } from "./refs.ts";

const KnownPart = v.object({
  commit: v.string(),
  /** The digest of the keys that it is encrypted to. */
  audience: v.string(),
  versions: v.pipe(v.array(v.object({ oid: v.string(), path: v.string(), bytes: v.number() })), v.nonEmpty()),
});
export type KnownPart = v.InferOutput<typeof KnownPart>;

const Saved = v.pipe(v.string(), v.parseJson(), KnownPart);

const folderOf = ({ cacheDirectory }: Repository): string => join(cacheDirectory, "parts");

export function rememberParts(repository: Repository, parts: KnownPart[]): void {
  for (const part of parts) replaceIfPossible(join(folderOf(repository), part.commit), JSON.stringify(part));
}

/** Those for these readers that some code of this clone still has. The caller holds the `continuity` lock. */
export async function knownParts(repository: Repository, audience: string): Promise<KnownPart[]> {
  const folder = folderOf(repository);
  const names = listFolder(folder);
  if (names.length === 0) return [];
  const refs = (await codeRefs(repository)).filter(({ kind }) => kind !== "fetched");
  const inUse = new Set(refs.flatMap(({ parents }) => parents));
  for (const name of names) if (!inUse.has(name)) removeAll(join(folder, name));
  return [...inUse].flatMap((commit) => {
    const { success, output } = v.safeParse(Saved, readText(join(folder, commit)));
    return success && output.commit === commit && output.audience === audience ? [output] : [];
  });
}

const inlineFile = ({ cacheDirectory, top }: Repository): string =>
  join(cacheDirectory, "inline-blobs", createHash("sha256").update(top).digest("hex"));

/** The blobs that were in no part when this checkout last carried code. */
export const lastInline = (repository: Repository): Set<string> =>
  new Set(readText(inlineFile(repository))?.split("\n"));

export function rememberInline(repository: Repository, blobs: string[]): void {
  const [file, text] = [inlineFile(repository), blobs.join("\n")];
  if (text !== (readText(file) ?? "")) replaceIfPossible(file, text);
}
