// The states of automatic code are written to an object folder of our own. Among the user's objects they would pile up
// by the thousand, and could never be deleted, since the user's git may come to rely on any object that it finds there.
// The folder is a cache: a held state can be opened again from its payload.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { exists, listFolder, readText, removeAll, replaceIfPossible, sizeOf, writing } from "../files.ts";
import type { Git } from "../git/git.ts";
import { asideFolder, type Repository } from "../git/repository.ts";
import { readState } from "./state-commit.ts";

const folderOf = ({ commonDirectory }: Repository): string => asideFolder(commonDirectory);

/** A file for each state lists the objects that it needs, so that pruning starts no git. */
const listsOf = (repository: Repository): string => join(folderOf(repository), "states");

export const hasAside = (repository: Repository): boolean => exists(folderOf(repository));

/** The same clone, in which git writes objects to our folder. Never move a ref or write an index through it. */
export function writingAside<R extends Repository>(repository: R): R {
  const folder = folderOf(repository);
  writing(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  return { ...repository, git: repository.git.withAside() };
}

/** What a state has beyond its HEAD. Undefined when git has pruned some of that. */
async function objectsOf(git: Git, state: string, head?: string): Promise<string[] | undefined> {
  const range = [state, ...head ? [`^${head}`] : []];
  return (await git.optional(["rev-list", "--objects", "--no-object-names", ...range, "--"]))?.split("\n");
}

/** Call it for a state of this checkout's HEAD that has just been written. Pruning keeps no other. */
export async function listState(repository: Repository, state: string): Promise<void> {
  const file = join(listsOf(repository), state);
  const objects = exists(file) ? undefined : await objectsOf(repository.git.withAside(), state, repository.head);
  if (objects) replaceIfPossible(file, objects.join("\n"));
}

/** Copies what the user's objects lack of a state. False when it is in neither place, or is not whole. */
export async function bringIn({ git }: Repository, state: string): Promise<boolean> {
  if (await git.objects.describe(state)) return true;
  const found = await readState(git, state);
  const objects = found && await objectsOf(git.withAside(), state, found.head);
  if (!objects) return false;
  const present = await Promise.all(objects.map((id) => git.objects.describe(id)));
  const input = objects.flatMap((id, at) => present[at] ? [] : `${id}\n`).join("");
  const { status, stdout } = await git.withAside().attempt(["pack-objects", "-q", "--stdout"], { input });
  if (status === 0) await git.bytes(["index-pack", "--stdin"], { input: stdout });
  return status === 0;
}

const SPARE_BYTES = 1024 * 1024;

/**
 * Deletes all but the `needed` states, and as many of the `spare` ones, in order, as take little more room. The caller
 * holds the `continuity` lock, as does whoever writes here.
 */
export function pruneAside(repository: Repository, needed: string[], spare: string[]): void {
  const [folder, lists] = [folderOf(repository), listsOf(repository)];
  const fileOf = (id: string): string => join(folder, id.slice(0, 2), id.slice(2));
  const listed = (state: string): string[] => readText(join(lists, state))?.split("\n") ?? [];
  const kept = new Set(needed.flatMap(listed));
  let room = SPARE_BYTES;
  for (const state of spare) {
    const more = listed(state).filter((id) => !kept.has(id));
    const bytes = more.reduce((sum, id) => sum + (sizeOf(fileOf(id)) ?? 0), 0);
    if (bytes > room) continue;
    room -= bytes;
    for (const id of more) kept.add(id);
  }
  // A state's commit goes first, so that none is ever found without its files.
  for (const state of listFolder(lists).filter((name) => !kept.has(name))) {
    removeAll(fileOf(state));
    removeAll(join(lists, state));
  }
  for (const prefix of listFolder(folder).filter((name) => join(folder, name) !== lists)) {
    const names = listFolder(join(folder, prefix));
    const spent = names.filter((name) => !kept.has(prefix + name));
    if (spent.length === names.length) removeAll(join(folder, prefix));
    else for (const name of spent) removeAll(join(folder, prefix, name));
  }
}
