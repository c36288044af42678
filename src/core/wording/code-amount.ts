// How much code a record carries, in words. Hooks load this, and none of the other wording of code.
import { count } from "../text.ts";

export function describeAmount({ files, commits }: { files: number; commits: number }): string {
  const parts = [commits > 0 && count(commits, "unpushed commit"), files > 0 && count(files, "uncommitted file")];
  return parts.filter(Boolean).join(" and ");
}
