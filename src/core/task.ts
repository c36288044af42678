// What the checks on a task look at: its scope, and the branches that are being pushed. A scope is the paths, from the
// top of the repository, that the task may touch. An empty one allows everything.
import { Failure } from "./failure.ts";
import { plainLines } from "./text.ts";

function scopePath(typed: string, position: number): string {
  const refuse = (cause: string): Failure => {
    const remedy = "Give paths from the top of the repository, such as src,docs/api.md.";
    return new Failure("usage", "scope_invalid", `Path ${position} of the scope ${cause}. ${remedy}`);
  };
  if (/^([/\\~]|[A-Za-z]:)/.test(typed)) throw refuse("is absolute");
  if (typed.includes(":")) throw refuse("holds a colon, which a record cannot hold");
  const segments: string[] = [];
  for (const segment of typed.split(/[/\\]/).filter((part) => part !== "" && part !== ".")) {
    if (segment !== "..") segments.push(segment);
    else if (segments.pop() === undefined) throw refuse("leads out of the repository");
  }
  return segments.join("/");
}

/** Each text holds paths between commas. */
export function parseScope(typed: string[]): string[] {
  const paths = typed.flatMap((text) => text.split(",")).map((path) => path.trim()).filter(Boolean)
    .map((path, at) => scopePath(path, at + 1));
  return paths.includes("") ? [] : [...new Set(paths)];
}

/** An entry covers a file or all in a folder. `*` stays within a name, and `**` crosses folders. */
function covering(entry: string): RegExp {
  const pattern = entry.normalize().replace(/\/+$/, "").replace(/\*\*+\/?|[*.+?^${}()|[\]\\]/g, (mark) => {
    if (mark.startsWith("**")) return mark.endsWith("/") ? "(.*/)?" : ".*";
    return mark === "*" ? "[^/]*" : `\\${mark}`;
  });
  return new RegExp(`^${pattern}(/|$)`, "s");
}

/** `.ai/` holds the records and settings, so every task may touch it. */
export function outsideScope(paths: string[], scope: string[]): string[] {
  if (scope.length === 0 || scope.includes(".")) return [];
  const allowed = [".ai", ...scope].map(covering);
  return paths.filter((path) => !allowed.some((entry) => entry.test(path.normalize())));
}

export interface PushedBranch {
  /** Its name on the remote. */
  branch: string;
  commit: string;
}

/**
 * A line that git gives a pre-push hook: `<local ref> <local commit> <remote ref> <remote commit>`. The local ref is as
 * the user typed it, so it may hold spaces.
 */
const PUSHED_LINE = /^.+ ([0-9a-f]{40,64}) (\S+) [0-9a-f]{40,64}$/;

/**
 * The branches that a push creates or moves. Deletions, other refs and the `storeRefs` that hold records are left out.
 */
export function pushedBranches(text: string, storeRefs: (string | undefined)[]): PushedBranch[] {
  return plainLines(text).split("\n").flatMap((row, at) => {
    if (!row.trim()) return [];
    const [, commit, ref] = PUSHED_LINE.exec(row.trim()) ?? [];
    if (!ref) {
      const cause = `Line ${at + 1} given to --pushed is not a local ref, a commit, a remote ref and a commit.`;
      throw new Failure("usage", "pushed_invalid", `${cause} Pass on what git gives the pre-push hook.`);
    }
    const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1];
    return branch && !storeRefs.includes(ref) && !/^0+$/.test(commit) ? [{ branch, commit }] : [];
  });
}
