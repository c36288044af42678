// A task's scope: the paths, from the top of the repository, that it may touch. Empty means everything.
import { Failure } from "../failure.ts";

function scopePath(typed: string, position: number): string {
  const refuse = (cause: string): Failure => {
    const remedy = "Give paths from the top of the repository, such as src,docs/api.md.";
    return new Failure("usage", "scope_invalid", `Path ${position} of the scope ${cause}. ${remedy}`);
  };
  if (/^([/\\~]|[A-Za-z]:)/.test(typed)) throw refuse("is absolute");
  if (typed.includes(":")) throw refuse("holds a colon, which a record cannot carry");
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
