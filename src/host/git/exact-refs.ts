// Git looks a name up in several places, tags first, and anyone who can push can make a tag named `origin/main` or
// `refs/remotes/origin/HEAD`. Where a name decides what is trusted, it is looked up here instead.
import { existsSync } from "node:fs";
import { configOf } from "./config.ts";
import type { Git } from "./git.ts";
import { commitAt } from "./repository.ts";

export interface Ref {
  name: string;
  object: string;
  /** The ref that it points at, when it is symbolic. */
  target?: string;
}

/** Those of the full names that exist, in the order given. */
export async function exactRefs(git: Git, names: string[]): Promise<Ref[]> {
  const rows = await git.text(["for-each-ref", "--format=%(refname) %(objectname) %(symref)", ...names]);
  const found = rows.split("\n").map((row) => row.split(" "));
  return names.flatMap((name) => {
    const [, object, target] = found.find(([listed]) => listed === name) ?? [];
    return object ? { name, object, target: target || undefined } : [];
  });
}

async function passesForOther(git: Git, tag: string): Promise<boolean> {
  if (/^(refs|heads|remotes)\/|^(origin|main|master)(\/|$)|^[0-9a-f]{7,}$/.test(tag)) return true;
  const remotes = (await configOf(git)).remotes();
  return remotes.some((remote) => `${tag}/`.startsWith(`${remote}/`))
    || remotes.length > 0
      && (await exactRefs(git, remotes.map((remote) => `refs/remotes/${remote}/${tag}`))).length > 0;
}

/** The commit that a person means by `revision`. A tag counts only where its name could mean nothing else. */
export async function commitNamed(git: Git, revision: string): Promise<string | undefined> {
  const [, name, steps] = /^(.*?)([~^].*)?$/s.exec(revision)!;
  if (/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(name)) return commitAt(git, revision);
  if (/^[A-Z_]*HEAD$/.test(name)) {
    const file = await git.text(["rev-parse", "--path-format=absolute", "--git-path", name]);
    return existsSync(file) ? commitAt(git, revision) : undefined;
  }
  const places = ["refs/", "refs/heads/", "refs/remotes/"].map((folder) => folder + name);
  const names = name.startsWith("refs/") ? [name] : [...places, `refs/remotes/${name}/HEAD`, `refs/tags/${name}`];
  const [ref] = await exactRefs(git, names);
  if (!ref) return /^[0-9a-f]{4,}$|@/.test(name) ? commitAt(git, revision) : undefined;
  if (ref.name === `refs/tags/${name}` && await passesForOther(git, name)) return undefined;
  return commitAt(git, ref.object + (steps ?? ""));
}

/** The full names of the local branches and of those fetched from remotes. */
export async function branchRefs(git: Git): Promise<string[]> {
  return (await git.text(["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"])).split("\n");
}
